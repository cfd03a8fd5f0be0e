//! Length-prefixed messages, with file descriptors, over a Unix socket.

use std::io::{self, IoSlice, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::io::{Errno, FdFlags, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, ReturnFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

const CONTROL_SPACE: usize = rustix::cmsg_space!(ScmRights(3));

pub struct Channel {
    socket: UnixStream,
    received: Vec<u8>,
    fds: Vec<OwnedFd>,
}

impl Channel {
    pub fn new(socket: UnixStream) -> Self {
        Self { socket, received: Vec::new(), fds: Vec::new() }
    }

    pub fn send(&mut self, message: &impl Serialize, fds: &[BorrowedFd]) -> io::Result<()> {
        let mut frame = postcard::to_extend(message, vec![0; 4]).map_err(io::Error::other)?;
        let length = (frame.len() - 4) as u32;
        frame[..4].copy_from_slice(&length.to_le_bytes());
        let mut space = [MaybeUninit::uninit(); CONTROL_SPACE];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !fds.is_empty() {
            control.push(SendAncillaryMessage::ScmRights(fds));
        }
        let data = [IoSlice::new(&frame)];
        let sent = retry_on_intr(|| {
            rustix::net::sendmsg(&self.socket, &data, &mut control, SendFlags::empty())
        })?;
        self.socket.write_all(&frame[sent..])
    }

    /// Whether a message has begun to arrive that `poll` would not report.
    pub fn is_pending(&self) -> bool {
        !self.received.is_empty()
    }

    /// Waits for a message. None means that the other end has closed.
    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<Option<T>> {
        loop {
            if let Some((length, rest)) = self.received.split_first_chunk()
                && let Some(body) = rest.get(..u32::from_le_bytes(*length) as usize)
            {
                let message = postcard::from_bytes(body).map_err(io::Error::other)?;
                self.received.drain(..4 + body.len());
                return Ok(Some(message));
            }
            if self.read_more()? == 0 {
                return Ok(None);
            }
        }
    }

    fn read_more(&mut self) -> io::Result<usize> {
        let mut bytes = [0; 4096];
        let mut space = [MaybeUninit::uninit(); CONTROL_SPACE];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let read = retry_on_intr(|| {
            let data = &mut [IoSliceMut::new(&mut bytes)];
            rustix::net::recvmsg(&self.socket, data, &mut control, RecvFlags::empty())
        });
        let read = match read {
            Err(Errno::CONNRESET) => 0,
            // Descriptors that this process had no room for are lost.
            Ok(read) if read.flags.contains(ReturnFlags::CTRUNC) => return Err(Errno::MFILE.into()),
            other => other?.bytes,
        };
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(fds) = message {
                for fd in fds {
                    rustix::io::fcntl_setfd(&fd, FdFlags::CLOEXEC)?;
                    self.fds.push(fd);
                }
            }
        }
        self.received.extend_from_slice(&bytes[..read]);
        Ok(read)
    }

    pub fn take_fds(&mut self) -> Vec<OwnedFd> {
        std::mem::take(&mut self.fds)
    }

    pub fn close(&self) {
        _ = self.socket.shutdown(std::net::Shutdown::Both);
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}
