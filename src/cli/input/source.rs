//! Buffered input from a file, a pipe or a terminal, with an idle timeout.
//!
//! A pipe or a terminal may never reach EOF, but invalid text may follow the last row. So after
//! that row, `IDLE_TIMEOUT` without data counts as EOF. A regular file is never idle.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Stdin};
use std::time::Duration;

/// Long enough for the rest of a paste or of a generator's output, and short enough for a prompt.
const IDLE_TIMEOUT: Duration = Duration::from_millis(200);

pub trait Source: Read {
    /// Blocks until data is available. Returns `true` if `IDLE_TIMEOUT` expires first.
    fn is_idle(&self) -> io::Result<bool> {
        Ok(false)
    }
}

impl Source for &[u8] {}

cfg_select! {
    unix => {
        /// A `File` may be a pipe, as with the shell's `<(command)`.
        impl Source for File {
            fn is_idle(&self) -> io::Result<bool> {
                poll_is_idle(self)
            }
        }

        /// `poll` cannot see `Stdin`'s internal buffer, but reads as large as ours bypass it.
        impl Source for Stdin {
            fn is_idle(&self) -> io::Result<bool> {
                poll_is_idle(self)
            }
        }

        fn poll_is_idle(stream: &impl std::os::fd::AsFd) -> io::Result<bool> {
            use rustix::event::{PollFd, PollFlags, poll};

            let timeout = IDLE_TIMEOUT.try_into().map_err(io::Error::other)?;
            let ready_count = poll(&mut [PollFd::new(stream, PollFlags::IN)], Some(&timeout))?;
            Ok(ready_count == 0)
        }
    }
    windows => {
        impl Source for File {}

        /// Windows cannot poll a pipe. A thread fills `Stdin`'s internal buffer instead, and stays
        /// detached after a timeout.
        impl Source for Stdin {
            fn is_idle(&self) -> io::Result<bool> {
                if winapi_util::file::typ(winapi_util::HandleRef::stdin())?.is_disk() {
                    return Ok(false);
                }
                let (sender, receiver) = std::sync::mpsc::channel();
                std::thread::spawn(move || {
                    sender.send(io::stdin().lock().fill_buf().map(<[u8]>::is_empty))
                });
                receiver.recv_timeout(IDLE_TIMEOUT).unwrap_or(Ok(true))
            }
        }
    }
}

pub struct Input<'a> {
    reader: BufReader<Box<dyn Source + 'a>>,
    pub is_idle_timeout_enabled: bool,
    /// EOF is latched, because another read from a terminal would block again.
    is_at_eof: bool,
}

impl<'a> Input<'a> {
    pub fn new(source: impl Source + 'a, buffer_bytes: usize) -> Self {
        let reader = BufReader::with_capacity(buffer_bytes, Box::new(source) as Box<dyn Source>);
        Self { reader, is_idle_timeout_enabled: false, is_at_eof: false }
    }

    /// Returns the bytes that are read but not consumed. Never blocks.
    pub fn get_buffer(&self) -> &[u8] {
        self.reader.buffer()
    }
}

impl BufRead for Input<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.get_buffer().is_empty() && !self.is_at_eof {
            let is_idle = self.is_idle_timeout_enabled && self.reader.get_ref().is_idle()?;
            self.is_at_eof = is_idle || self.reader.fill_buf()?.is_empty();
        }
        Ok(self.get_buffer())
    }

    fn consume(&mut self, byte_count: usize) {
        self.reader.consume(byte_count);
    }
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let byte_count = self.fill_buf()?.read(buffer)?;
        self.consume(byte_count);
        Ok(byte_count)
    }
}
