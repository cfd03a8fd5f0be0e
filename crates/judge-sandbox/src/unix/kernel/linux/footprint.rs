//! Keeping the helper small, since its peak resident size is the least that a program can report.

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::ops::Range;

use rustix::mm::{Advice, madvise};

/// A page fault maps as much of a cached file as it can, up to megabytes, but never beyond one
/// mapping. So the helper's code is cut into mappings of this size.
const STRIPE: usize = 32 * 1024;

pub struct Footprint {
    read_only: Vec<Range<usize>>,
    clear_refs: Option<File>,
    /// Whether the helper has done anything but launch programs since it last shed its pages.
    pub grown: bool,
}

impl Footprint {
    pub fn new() -> Self {
        let width = STRIPE.max(rustix::param::page_size());
        let read_only = read_only_pages();
        for pages in &read_only {
            advise(pages.clone(), Advice::LinuxDontNeed);
            // Neighbours that differ in any advice are separate mappings.
            for start in pages.clone().step_by(2 * width) {
                advise(start..pages.end.min(start + width), Advice::LinuxDontDump);
            }
        }
        let clear_refs = File::options().write(true).open("/proc/self/clear_refs").ok();
        Self { read_only, clear_refs, grown: true }
    }

    pub fn is_large(&self) -> bool {
        // Unoptimised code is so scattered that a single launch touches megabytes of it.
        self.grown || cfg!(debug_assertions)
    }

    /// Unmaps the pages of code and constants that have been touched so far, and resets the recorded
    /// peak. The few that the helper still needs come back from the page cache.
    pub fn shed(&mut self) {
        self.grown = false;
        for pages in &self.read_only {
            advise(pages.clone(), Advice::LinuxDontNeed);
        }
        if let Some(file) = &self.clear_refs {
            _ = rustix::io::write(file, b"5");
        }
    }
}

fn advise(pages: Range<usize>, advice: Advice) {
    // SAFETY: every range comes from `read_only_pages`. Those pages map a file and have never been
    // writable, so reading one again gives the same bytes.
    _ = unsafe { madvise(pages.start as *mut c_void, pages.len(), advice) };
}

/// The whole pages of the read-only segments of this program and its libraries.
fn read_only_pages() -> Vec<Range<usize>> {
    unsafe extern "C" fn add(
        object: *mut libc::dl_phdr_info,
        _: usize,
        found: *mut c_void,
    ) -> c_int {
        // SAFETY: the loader passes a valid description, whose headers are an array of that length,
        // and the pointer to the list below, which nothing else uses meanwhile.
        let (base, segments, found) = unsafe {
            let object = &*object;
            let segments = std::slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into());
            (object.dlpi_addr as usize, segments, &mut *found.cast::<Vec<Range<usize>>>())
        };
        let page = rustix::param::page_size();
        for segment in segments {
            if segment.p_type == libc::PT_LOAD && segment.p_flags & libc::PF_W == 0 {
                let start = base + segment.p_vaddr as usize;
                let end = start + segment.p_memsz as usize;
                found.push(start.next_multiple_of(page)..end / page * page);
            }
        }
        0
    }
    let mut found = Vec::<Range<usize>>::new();
    // SAFETY: the callback has the signature that the loader expects, and is done with the pointer
    // when this call returns.
    unsafe { libc::dl_iterate_phdr(Some(add), (&raw mut found).cast()) };
    found
}
