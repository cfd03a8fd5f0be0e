//! As much of HTTP/1.1 as `judge listen` needs: one request and one response on a connection.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

use judge_base::units::{MIB, show_size};

const LARGEST_HEAD: u64 = 64 * 1024;
const MOST_HEADERS: usize = 100;
const LARGEST_BODY: u64 = 16 * MIB;
/// A refused body up to this size is read and thrown away.
const LARGEST_SKIPPED: u64 = 256 * MIB;
/// How long a sender may say nothing.
const LONGEST_SILENCE: Duration = Duration::from_secs(120);

pub struct Response {
    pub status: u16,
    pub text: String,
}

impl Response {
    pub fn new(status: u16, text: impl Into<String>) -> Self {
        Self { status, text: text.into() }
    }

    fn unreadable(cause: impl std::fmt::Display) -> Self {
        Self::new(400, format!("it could not be read: {cause}"))
    }

    fn too_large() -> Self {
        Self::new(413, format!("it is larger than {}", show_size(LARGEST_BODY)))
    }

    fn reason(&self) -> &str {
        match self.status {
            200 => "OK",
            403 => "Forbidden",
            405 => "Method Not Allowed",
            413 => "Content Too Large",
            431 => "Request Header Fields Too Large",
            500 => "Internal Server Error",
            501 => "Not Implemented",
            503 => "Service Unavailable",
            _ => "Bad Request",
        }
    }
}

/// A request up to its body.
pub struct Head {
    pub method: String,
    headers: Vec<(String, String)>,
}

impl Head {
    pub fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        let named =
            self.headers.iter().filter(move |(header, _)| header.eq_ignore_ascii_case(name));
        named.map(|(_, value)| value.trim())
    }
}

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    /// Waits for the first byte. None if there is none, as when a browser connects in advance.
    pub fn open(stream: TcpStream) -> Option<Self> {
        stream.set_read_timeout(Some(LONGEST_SILENCE)).ok()?;
        let mut reader = BufReader::new(stream);
        let is_silent = reader.fill_buf().ok()?.is_empty();
        (!is_silent).then_some(Self(reader))
    }

    /// Adds a line to `text`, which may not grow beyond the size of a head.
    fn read_line(&mut self, text: &mut Vec<u8>) -> Result<(), Response> {
        let room = LARGEST_HEAD - text.len() as u64;
        let read = self.0.by_ref().take(room).read_until(b'\n', text);
        if read.map_err(Response::unreadable)? > 0 && text.ends_with(b"\n") {
            Ok(())
        } else if text.len() as u64 == LARGEST_HEAD {
            let size = show_size(LARGEST_HEAD);
            Err(Response::new(431, format!("its headers are larger than {size}")))
        } else {
            Err(Response::unreadable("it ends too early"))
        }
    }

    pub fn read_head(&mut self) -> Result<Head, Response> {
        let mut text = Vec::new();
        loop {
            self.read_line(&mut text)?;
            if text.trim_ascii().is_empty() {
                continue;
            }
            let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
            let mut request = httparse::Request::new(&mut headers);
            if request.parse(&text).map_err(Response::unreadable)?.is_complete() {
                let owned = |header: &httparse::Header| {
                    (header.name.to_owned(), String::from_utf8_lossy(header.value).into_owned())
                };
                return Ok(Head {
                    method: request.method.unwrap_or_default().to_owned(),
                    headers: request.headers.iter().map(owned).collect(),
                });
            }
        }
    }

    pub fn read_body(&mut self, head: &Head) -> Result<Vec<u8>, Response> {
        let length = announced_length(head)?;
        if head.values("Expect").any(|value| value.eq_ignore_ascii_case("100-continue")) {
            let sent = self.0.get_mut().write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
            sent.map_err(Response::unreadable)?;
        }
        let mut body = Vec::new();
        match length {
            Some(length) => self.read_more(&mut body, length)?,
            None => self.read_chunks(&mut body)?,
        }
        Ok(body)
    }

    fn read_more(&mut self, body: &mut Vec<u8>, length: u64) -> Result<(), Response> {
        if length > LARGEST_BODY - body.len() as u64 {
            return Err(Response::too_large());
        }
        let read = self.0.by_ref().take(length).read_to_end(body).map_err(Response::unreadable)?;
        if read as u64 == length { Ok(()) } else { Err(Response::unreadable("it ends too early")) }
    }

    /// What follows the last chunk is left for `respond` to skip.
    fn read_chunks(&mut self, body: &mut Vec<u8>) -> Result<(), Response> {
        loop {
            let mut line = Vec::new();
            self.read_line(&mut line)?;
            match httparse::parse_chunk_size(&line) {
                Ok(httparse::Status::Complete((_, 0))) => return Ok(()),
                Ok(httparse::Status::Complete((_, length))) => self.read_more(body, length)?,
                _ => return Err(Response::unreadable("a chunk has no size")),
            }
            line.clear();
            self.read_line(&mut line)?;
            if line != b"\r\n" {
                return Err(Response::unreadable("a chunk is longer than its size"));
            }
        }
    }

    pub fn respond(mut self, response: &Response) -> io::Result<()> {
        let Response { status, text } = response;
        let message = format!(
            "HTTP/1.1 {status} {}\r\nConnection: close\r\n\
             Content-Type: text/plain; charset=UTF-8\r\nContent-Length: {}\r\n\r\n{text}\n",
            response.reason(),
            text.len() + 1
        );
        self.0.get_mut().write_all(message.as_bytes())?;
        self.0.get_ref().shutdown(Shutdown::Write)?;
        // To close a connection with unread bytes resets it, and the sender may lose the response.
        io::copy(&mut self.0.take(LARGEST_SKIPPED), &mut io::sink()).map(drop)
    }
}

/// None for a body that comes in chunks.
fn announced_length(head: &Head) -> Result<Option<u64>, Response> {
    match head.values("Transfer-Encoding").last() {
        Some(coding) if coding.eq_ignore_ascii_case("chunked") => return Ok(None),
        Some(_) => return Err(Response::new(501, "its Transfer-Encoding is not `chunked`")),
        None => {}
    }
    let length = head.values("Content-Length").next().unwrap_or("0");
    if length.is_empty() || !length.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Response::unreadable("its Content-Length is not a number"));
    }
    match length.parse() {
        Ok(length @ ..=LARGEST_BODY) => Ok(Some(length)),
        _ => Err(Response::too_large()),
    }
}
