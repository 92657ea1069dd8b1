//! Report phrases whose absence is asserted. Each is also asserted present in some test, so
//! rewording a message fails that test instead of disabling the negative assertion.

pub const ADVERSARIAL_KIND: &str = "All boards of the judge's kinds passed.\n";
pub const BUDGET_EXHAUSTED: &str = "The time budget for shrinking and experiments was exhausted";
pub const CLOSE_TO_LIMIT: &str = "close to the time limit";
pub const CLUE: &str = "Clue (";
pub const DRAW_HINT: &str = "Try bishop2 --draw bishop2-failed.in, or --dist.\n";
pub const FOUND_ON: &str = "Found on ";
pub const GUESS: &str = "Usual causes (a guess): ";
pub const FACTOR: &str = "this needs ";
pub const INFINITE_LOOP: &str = "an infinite loop";
pub const JUDGE_KIND: &str = "The judge has boards of this kind.\n";
pub const LEGEND: &str = "S start";
pub const NEAR_MISS_HINT: &str = "To check any remaining boards, add --time-limit ";
pub const NOW_PASSES: &str = "bishop2-failed.in now passes.\n";
pub const OVER_LIMIT: &str = " and over ";
pub const SAMPLE_NAME_PREFIX: &str = "sample ";
pub const SANITIZER_FLAGS: &str = "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all\n";
pub const SLOW_START: &str = ", but slow on the smallest board, so start-up is the cause. ";
pub const SHRUNK: &str = ", then shrunk to ";
pub const STDERR_FILE: &str = "bishop2-failed.err";
pub const STDERR_TITLE: &str = "Its stderr:\n";
pub const STDOUT_TITLE: &str = "Its stdout:\n";
pub const NODE_STACK_HINT: &str = "pass it --stack-size=";
pub const UNSTEADY: &str = "Clue (unsteady): ";
