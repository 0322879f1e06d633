//! The `flowreader` command.

fn main() -> std::process::ExitCode {
    flowreader::native::command_line()
}
