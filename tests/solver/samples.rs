//! Requirements on both builds, through the real process: the local program and the submission.

use crate::support::parse_case;
use crate::support::process::{PROGRAM, create_command, load_samples, run_with_open_pipe};
use crate::support::reference::{solve_by_brute_force, solve_with_reference};
use crate::support::strategy::{create_seeded_config, generate_cases};
use crate::support::submission::SUBMISSION;
use bishop2::cli::case::format_answer;
use proptest::prelude::*;
use std::path::Path;

fn list_builds() -> [&'static Path; 2] {
    [Path::new(PROGRAM), &SUBMISSION]
}

#[test]
fn both_builds_answer_every_sample() {
    for sample in load_samples() {
        for build in list_builds() {
            let result = create_command(build, &*sample.input).assert();
            let result = result.append_context("sample", sample.path.display().to_string());
            result.success().stdout(sample.output.clone()).stderr("");
        }
    }
}

#[test]
fn neither_build_waits_for_eof() {
    // One sample of each puzzle, because the local program waits for its idle timeout each time.
    for sample in load_samples().iter().filter(|sample| sample.path.ends_with("sample-1.in")) {
        for (build, ending) in
            list_builds().into_iter().flat_map(|build| [(build, "\n"), (build, "\r\n")])
        {
            let result = run_with_open_pipe(build, &sample.input.replace('\n', ending));
            assert_eq!(result, (Some(0), sample.output.clone()));
        }
    }
}

#[test]
fn sample_answers_match_brute_force() {
    for sample in load_samples() {
        let answer = solve_by_brute_force(&parse_case(&sample.input));
        assert_eq!(format_answer(answer), sample.output, "{}", sample.path.display());
    }
}

proptest! {
    #![proptest_config(create_seeded_config(300))]

    #[test]
    fn both_builds_answer_random_boards(case in generate_cases(400)) {
        for build in list_builds() {
            let expected = format_answer(solve_with_reference(&case));
            create_command(build, case.to_string()).assert().success().stdout(expected);
        }
    }
}
