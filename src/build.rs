//! The build script. `include_dir!` embeds `samples`, but cannot tell Cargo about a new file there.

fn main() {
    println!("cargo::rerun-if-changed=samples");
}
