//! Keeping the helper small, since its peak resident size is the least that a program can report.

use std::ffi::{c_int, c_void};

/// A page fault maps as much of a cached file as it can, up to megabytes, but never beyond one
/// mapping. So the helper's code is cut into mappings of this size.
const STRIPE: usize = 32 * 1024;

/// Unmaps the pages of code and constants that have been touched so far, and resets the recorded
/// peak. The few that the helper still needs come back from the page cache.
pub fn shed(first_time: bool) {
    let mut stripe = first_time;
    // SAFETY: the callback has the signature that the loader expects, and reads the pointer as the
    // `bool` that it is, during this call only.
    unsafe { libc::dl_iterate_phdr(Some(shed_object), (&raw mut stripe).cast()) };
    _ = std::fs::write("/proc/self/clear_refs", "5");
}

unsafe extern "C" fn shed_object(
    object: *mut libc::dl_phdr_info,
    _: usize,
    stripe: *mut c_void,
) -> c_int {
    // SAFETY: the loader passes a valid description, whose headers are an array of that length,
    // and the pointer that `shed` gave it.
    let (base, segments, stripe) = unsafe {
        let object = &*object;
        let segments = std::slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into());
        (object.dlpi_addr as usize, segments, *stripe.cast::<bool>())
    };
    let page = rustix::param::page_size();
    for segment in
        segments.iter().filter(|s| s.p_type == libc::PT_LOAD && s.p_flags & libc::PF_W == 0)
    {
        let start = base + segment.p_vaddr as usize;
        let (start, end) =
            (start.next_multiple_of(page), (start + segment.p_memsz as usize) / page * page);
        let advise = |from: usize, length: usize, advice| {
            // SAFETY: these whole pages map a file and have never been writable, so reading one
            // again gives the same bytes.
            unsafe {
                libc::madvise(from as *mut c_void, length.min(end.saturating_sub(from)), advice)
            };
        };
        if stripe {
            // Neighbours that differ in any advice are separate mappings.
            let width = STRIPE.max(page);
            (start..end)
                .step_by(2 * width)
                .for_each(|from| advise(from, width, libc::MADV_DONTDUMP));
        }
        advise(start, usize::MAX, libc::MADV_DONTNEED);
    }
    0
}
