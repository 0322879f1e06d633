//! The encoder as users meet it: published models, models of their own, and the GPU.

mod agreement;
mod compact;
mod damage;
mod loading;
mod model;
mod question;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

/// The command line, with its cache in `home`.
fn flowreader(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_flowreader"));
    command.current_dir(home).env("FLOWREADER_CACHE", home.join("cache"));
    command
}

fn feed(command: &mut Command, input: &str) -> Output {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

fn printed(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn refusal(output: Output) -> String {
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}
