//! Keeping the helper small, since its peak resident size is the least that a program can report.

use std::ffi::{c_int, c_void};
use std::ops::Range;

/// A page fault maps as much of a cached file as it can, up to megabytes, but never beyond one
/// mapping. So the helper's code is cut into mappings of this size.
const STRIPE: usize = 32 * 1024;

pub fn stripe() {
    let width = STRIPE.max(rustix::param::page_size());
    for pages in read_only_pages() {
        advise(pages.clone(), libc::MADV_DONTNEED);
        // Neighbours that differ in any advice are separate mappings.
        for start in pages.clone().step_by(2 * width) {
            advise(start..pages.end.min(start + width), libc::MADV_DONTDUMP);
        }
    }
}

/// Unmaps the pages of code and constants that have been touched so far, and resets the recorded
/// peak. The few that the helper still needs come back from the page cache.
pub fn shed() {
    read_only_pages().into_iter().for_each(|pages| advise(pages, libc::MADV_DONTNEED));
    _ = std::fs::write("/proc/self/clear_refs", "5");
}

fn advise(pages: Range<usize>, advice: c_int) {
    // SAFETY: every range comes from `read_only_pages`. Those pages map a file and have never been
    // writable, so reading one again gives the same bytes.
    unsafe { libc::madvise(pages.start as *mut c_void, pages.len(), advice) };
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
