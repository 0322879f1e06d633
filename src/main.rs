//! The `flowreader` command.

fn main() {}
