//! Runs the side of the benchmarks that the crate includes from `stages/`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    flowreader::bench_driver()
}
