//! The `flowreader` command.

fn main() -> std::process::ExitCode {
    flowreader::command_line()
}
