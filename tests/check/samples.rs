//! The index of the samples.

use crate::support::process::{Sample, load_samples};

#[test]
fn readme_lists_every_sample() {
    let readme = include_str!("../../samples/README.md");
    let mut listed: Vec<&str> =
        readme.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    let mut names: Vec<String> = load_samples().iter().map(Sample::get_name).collect();
    listed.sort_unstable();
    names.sort_unstable();
    assert_eq!(listed, names);
}
