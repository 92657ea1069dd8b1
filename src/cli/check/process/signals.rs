//! Defers a termination signal until the solution is killed and the report is written. Also
//! records SIGCONT, which follows Ctrl-Z.

use signal_hook::consts::signal::*;
use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

const TERMINATION_SIGNALS: &[c_int] = cfg_select! {
    unix => &[SIGHUP, SIGINT, SIGQUIT, SIGTERM],
    windows => &[SIGINT, SIGTERM],
};

/// The signal's number, or 0 for none.
static PENDING_SIGNAL: AtomicUsize = AtomicUsize::new(0);
static HAS_RESUMED: AtomicBool = AtomicBool::new(false);

pub fn install_signal_handlers() -> io::Result<()> {
    #[cfg(unix)]
    signal_hook::flag::register(SIGCONT, &HAS_RESUMED)?;
    let ignored_mask = read_ignored_mask();
    for &signal in TERMINATION_SIGNALS {
        let is_ignored = (ignored_mask >> (signal - 1)) & 1 == 1;
        if !is_ignored {
            signal_hook::flag::register_usize(signal, &PENDING_SIGNAL, signal as usize)?;
        }
    }
    Ok(())
}

/// Returns a bit for each signal that was inherited as ignored, such as SIGHUP under `nohup`.
///
/// Safe code can read that only on Linux. Elsewhere SIGHUP keeps its disposition, and the terminal
/// sends it to the solution too.
fn read_ignored_mask() -> u64 {
    const SIGHUP_MASK: u64 = 1;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(SIGHUP_MASK)
}

pub fn is_signal_pending() -> bool {
    PENDING_SIGNAL.load(Ordering::SeqCst) != 0
}

pub fn has_resumed() -> bool {
    HAS_RESUMED.load(Ordering::SeqCst)
}

pub fn clear_resume_flag() {
    HAS_RESUMED.store(false, Ordering::SeqCst);
}

/// Terminates by the pending signal, if any. An exit status would not stop a shell's loop.
pub fn reraise_signal() {
    if is_signal_pending() {
        let signal = PENDING_SIGNAL.load(Ordering::SeqCst) as c_int;
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}
