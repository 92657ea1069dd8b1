//! Captures an output stream of any length in bounded memory.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

/// After the kill, only a process that escaped the tree can keep a pipe open.
const PIPE_CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

pub struct CapturedOutput {
    pub bytes: Vec<u8>,
    /// If set, a one-line notice replaces the middle of `bytes`.
    pub is_truncated: bool,
    /// The length before truncation.
    pub total_bytes: usize,
}

/// Keeps the first and the last `half_capacity` bytes of a stream.
#[derive(Default)]
struct HeadTailBuffer {
    half_capacity: usize,
    head: Vec<u8>,
    tail: VecDeque<u8>,
    dropped_bytes: usize,
}

#[derive(Clone)]
struct SharedBuffer(Arc<Mutex<HeadTailBuffer>>);

impl SharedBuffer {
    fn lock_buffer(&self) -> MutexGuard<'_, HeadTailBuffer> {
        self.0.lock().expect("the mutex should not be poisoned")
    }
}

impl Write for SharedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut buffer = self.lock_buffer();
        let free_head_bytes = buffer.half_capacity - buffer.head.len();
        let (head, tail) = bytes.split_at(free_head_bytes.min(bytes.len()));
        buffer.head.extend(head);
        buffer.tail.extend(tail);
        let excess_bytes = buffer.tail.len().saturating_sub(buffer.half_capacity);
        buffer.tail.drain(..excess_bytes);
        buffer.dropped_bytes += excess_bytes;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A thread drains the pipe, so that the solution never blocks on a write.
pub struct OutputCapture {
    buffer: SharedBuffer,
    eof_receiver: Receiver<io::Result<u64>>,
}

impl OutputCapture {
    pub fn new(mut pipe: impl Read + Send + 'static, max_bytes: usize) -> Self {
        let buffer = HeadTailBuffer { half_capacity: max_bytes / 2, ..HeadTailBuffer::default() };
        let buffer = SharedBuffer(Arc::new(Mutex::new(buffer)));
        let mut writer = buffer.clone();
        let (eof_sender, eof_receiver) = mpsc::channel();
        thread::spawn(move || eof_sender.send(io::copy(&mut pipe, &mut writer)));
        Self { buffer, eof_receiver }
    }

    pub fn is_truncated(&self) -> bool {
        self.buffer.lock_buffer().dropped_bytes > 0
    }

    pub fn collect_output(self) -> CapturedOutput {
        let _ = self.eof_receiver.recv_timeout(PIPE_CLOSE_TIMEOUT);
        let HeadTailBuffer { head: mut bytes, tail, dropped_bytes, .. } =
            std::mem::take(&mut *self.buffer.lock_buffer());
        let total_bytes = bytes.len() + dropped_bytes + tail.len();
        if dropped_bytes > 0 {
            bytes.extend(format!("\n[bishop2 dropped {dropped_bytes} bytes here]\n").bytes());
        }
        bytes.extend(tail);
        CapturedOutput { bytes, is_truncated: dropped_bytes > 0, total_bytes }
    }
}
