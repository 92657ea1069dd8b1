//! The stack size, the flags and the environment variables that the judge gives a solution.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::Command;

pub const JUDGE_STACK_BYTES: u64 = 1 << 30;
/// No operating system reads a longer `#!` line.
const MAX_SHEBANG_BYTES: u64 = 512;

/// Reaches a JVM that `kotlin`, `scala` or a script starts.
const JAVA_OPTIONS_VARIABLE: &str = "JDK_JAVA_OPTIONS";
const RUBY_STACK_VARIABLE: &str = "RUBY_THREAD_VM_STACK_SIZE";

/// Sets this process's resource limits, which a solution inherits. Returns the stack limit.
#[cfg(unix)]
pub fn set_inherited_limits() -> Option<u64> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    // With core dumps enabled, shrinking a crash would write hundreds of them.
    for (resource, requested) in [(Resource::Stack, JUDGE_STACK_BYTES), (Resource::Core, 0)] {
        let maximum = getrlimit(resource).maximum;
        let current = Some(requested.min(maximum.unwrap_or(u64::MAX)));
        let _ = setrlimit(resource, Rlimit { current, maximum });
    }
    Some(getrlimit(Resource::Stack).current.unwrap_or(JUDGE_STACK_BYTES))
}

/// Windows sets a program's stack size at link time.
#[cfg(windows)]
pub fn set_inherited_limits() -> Option<u64> {
    None
}

/// The last occurrence of an option wins, so the user's always come after ours.
pub fn build_command(argv: &[OsString], stack_limit_bytes: Option<u64>) -> Command {
    let java_flags = list_java_flags(argv);
    let v8_flag = stack_limit_bytes.map(format_v8_stack_flag);
    let mut argv = argv.to_vec();
    if let Some((node_argv, node_index)) = find_node_argv(&argv) {
        argv = node_argv;
        argv.splice(node_index + 1..node_index + 1, v8_flag.iter().map(OsString::from));
        argv.extend(["ONLINE_JUDGE", "ATCODER"].map(OsString::from));
    } else if is_program(&argv[0], "java") {
        // Java 8 does not read `JAVA_OPTIONS_VARIABLE`.
        argv.splice(1..1, java_flags.iter().map(OsString::from));
    }

    let mut command = Command::new(&argv[0]);
    // With `FORCE_COLOR`, Node prints a number in colour.
    command.args(&argv[1..]).env("ATCODER", "1").env_remove("FORCE_COLOR");
    let mut prepend_options = |variable: &str, options: &str, separator: &str| {
        let user_options = env::var_os(variable).filter(|value| !value.is_empty());
        let values = Vec::from_iter([options.into()].into_iter().chain(user_options));
        command.env(variable, values.join(OsStr::new(separator)));
    };
    prepend_options(JAVA_OPTIONS_VARIABLE, &java_flags.join(" "), " ");
    // If this is empty, the `kotlin` launcher passes its own `-Xmx512M`.
    prepend_options("JAVA_OPTS", &java_flags.join(" "), " ");
    if let Some(flag) = &v8_flag {
        prepend_options("DENO_V8_FLAGS", flag, ",");
    }
    // A leak is not a failure on the judge.
    prepend_options("ASAN_OPTIONS", "detect_leaks=0", ":");
    // Like Java, Ruby allocates its own stack, so the stack limit does not apply.
    if env::var_os(RUBY_STACK_VARIABLE).is_none() {
        command.env(RUBY_STACK_VARIABLE, JUDGE_STACK_BYTES.to_string());
    }
    command
}

/// V8 uses the process's stack. It needs a margin to throw a `RangeError` before a SIGSEGV.
pub fn format_v8_stack_flag(stack_limit_bytes: u64) -> String {
    const MAX_V8_STACK_KIB: u64 = 1_040_000;
    let limit_kib = stack_limit_bytes >> 10;
    format!("--stack-size={}", limit_kib.saturating_sub(1024).min(MAX_V8_STACK_KIB))
}

/// If `argv` runs Node, directly or by a `#!` line, returns the expanded `argv` and Node's index.
pub fn find_node_argv(argv: &[OsString]) -> Option<(Vec<OsString>, usize)> {
    let is_node = |arg: &OsString| is_program(arg, "node") || is_program(arg, "nodejs");
    if is_node(&argv[0]) {
        return Some((argv.to_vec(), 0));
    }
    let shebang = read_shebang(Path::new(&argv[0]))?;
    let interpreter = Vec::from_iter(shebang.split_whitespace().map(OsString::from));
    let node_index = interpreter.iter().position(is_node)?;
    Some(([&interpreter, argv].concat(), node_index))
}

/// Returns the text after `#!`, with its line ending.
pub fn read_shebang(program: &Path) -> Option<String> {
    let mut line = String::new();
    let file = program.is_file().then(|| File::open(program).ok())??;
    BufReader::new(file.take(MAX_SHEBANG_BYTES)).read_line(&mut line).ok()?;
    line.strip_prefix("#!").map(String::from)
}

fn is_program(path: &OsStr, name: &str) -> bool {
    let file_name = Path::new(path).file_name().unwrap_or_default().to_string_lossy();
    file_name.strip_suffix(env::consts::EXE_SUFFIX).unwrap_or(&file_name) == name
}

/// Lists the judge's flags, except those that the user has set. The JVM then chooses the judge's
/// collector. Naming it would conflict with a user's choice.
fn list_java_flags(argv: &[OsString]) -> Vec<&'static str> {
    let launcher_options = env::var(JAVA_OPTIONS_VARIABLE).unwrap_or_default();
    let tool_options = env::var("JAVA_TOOL_OPTIONS").unwrap_or_default();
    let options = format!("{launcher_options} {tool_options} {:?}", &argv[1..]);
    let has_option = |option: &str| options.contains(option);
    let flags = [
        // `-Xss` in `tool_options` is read too late to size the main thread.
        ("-Xss1024M", launcher_options.contains("-Xss")),
        ("-Xmx954M", ["-Xmx", "-Xms", "HeapSize=", "MaxRAM"].into_iter().any(has_option)),
        ("-XX:ActiveProcessorCount=1", has_option("ActiveProcessorCount")),
        ("-DONLINE_JUDGE=true", has_option("-DONLINE_JUDGE")),
    ];
    flags.into_iter().filter_map(|(flag, is_set)| (!is_set).then_some(flag)).collect()
}
