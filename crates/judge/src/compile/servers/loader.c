/* loader PROGRAM ARGUMENTS...: the server of a statically linked program, on x86-64.

   A static program takes no LD_PRELOAD, and another build of it might hide undefined behaviour. So
   this maps the very same file as the kernel would, and puts a hook in the place of its first
   constructor. The C library starts once, the hook forks, and each child goes on to that constructor.
   The loader has no C library and a stack of its own, so the program's holds what it always would. */
#include <elf.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#ifndef __x86_64__
#error only for x86-64
#endif

#define FOR_ASSEMBLY __attribute__((used, visibility("hidden")))

enum { PAGE = 4096, MOST_SEGMENTS = 32, CHILD_CLEARS_ID = 0x200000, CHILD_SETS_ID = 0x1000000 };
/* A larger segment holds a table, of which a run may read little. */
enum { MOST_HANDED_DOWN = 4 << 20 };

/* Where the C library keeps the ID of its main thread. */
static int *thread_id;
FOR_ASSEMBLY unsigned long first_constructor;
FOR_ASSEMBLY __attribute__((aligned(16))) char own_stack[8192];
FOR_ASSEMBLY void hook(void);

static long call(long number, long a, long b, long c, long d, long e, long f) {
    register long r10 __asm__("r10") = d;
    register long r8 __asm__("r8") = e;
    register long r9 __asm__("r9") = f;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
    return number;
}

static long fork_process(void) {
    return call(SYS_clone, SIGCHLD | CHILD_SETS_ID | CHILD_CLEARS_ID, 0, 0, (long)thread_id, 0, 0);
}

#include "fork_loop.h"

static void read_at(long file, void *to, long size, long offset) {
    if (call(SYS_pread64, file, (long)to, size, offset, 0, 0) != size) give_up();
}

static long page_of(long address) { return address / PAGE * PAGE; }

static void map(long start, long end, long access, long flags, long file, long offset) {
    flags |= MAP_PRIVATE | MAP_FIXED;
    if (start < end && call(SYS_mmap, start, end - start, access, flags, file, offset) < 0) give_up();
}

/* A fork copies the page table of a mapping only if a page of it has been written to. That costs
   less than the faults by which each child would map the program's code again. */
static void hand_down_pages(long start, long end, long access) {
    if (start >= end || end - start > MOST_HANDED_DOWN) return;
    if (call(SYS_mprotect, start, end - start, access | PROT_WRITE, 0, 0, 0) < 0) return;
    *(volatile char *)start = *(volatile char *)start;
    if (call(SYS_mprotect, start, end - start, access, 0, 0, 0) < 0) give_up();
    for (long at = start; at < end; at += PAGE) (void)*(volatile char *)at;
}

static void map_segment(long file, const Elf64_Phdr *segment) {
    long access = PROT_READ;
    if (segment->p_flags & PF_W) access |= PROT_WRITE;
    if (segment->p_flags & PF_X) access |= PROT_EXEC;
    long file_end = segment->p_vaddr + segment->p_filesz;
    long next_page = page_of(file_end + PAGE - 1);
    map(page_of(segment->p_vaddr), file_end, access, 0, file, page_of(segment->p_offset));
    if (!(segment->p_flags & PF_W)) hand_down_pages(page_of(segment->p_vaddr), file_end, access);
    if (segment->p_memsz == segment->p_filesz) return;
    if (segment->p_filesz == 0) next_page = page_of(file_end);
    for (long at = file_end; at < next_page; at++) *(volatile char *)at = 0;
    map(next_page, segment->p_vaddr + segment->p_memsz, access, MAP_ANONYMOUS, -1, 0);
}

static void place_hook(long file, const Elf64_Ehdr *header) {
    for (int index = 0; index < header->e_shnum; index++) {
        Elf64_Shdr section;
        read_at(file, &section, sizeof section, header->e_shoff + index * sizeof section);
        if (section.sh_type == SHT_INIT_ARRAY && section.sh_size > 0) {
            unsigned long *constructors = (unsigned long *)section.sh_addr;
            first_constructor = constructors[0];
            constructors[0] = (unsigned long)hook;
            return;
        }
    }
    give_up();
}

/* The kernel's notes follow the arguments and the environment, and describe the loader so far. */
static void correct_notes(long *stack, const Elf64_Ehdr *header, long base) {
    long *word = stack + stack[0] + 2;
    while (*word) word++;
    for (Elf64_auxv_t *note = (Elf64_auxv_t *)(word + 1); note->a_type != AT_NULL; note++) {
        if (note->a_type == AT_PHDR) note->a_un.a_val = base + header->e_phoff;
        if (note->a_type == AT_PHNUM) note->a_un.a_val = header->e_phnum;
        if (note->a_type == AT_ENTRY) note->a_un.a_val = header->e_entry;
    }
}

/* Gives the program's entry point. Its stack starts one word up, without the loader's name. */
FOR_ASSEMBLY long load(long *stack) {
    long file = call(SYS_openat, AT_FDCWD, stack[2], O_RDONLY | O_CLOEXEC, 0, 0, 0);
    Elf64_Ehdr header;
    Elf64_Phdr segments[MOST_SEGMENTS];
    read_at(file, &header, sizeof header, 0);
    if (header.e_type != ET_EXEC || header.e_machine != EM_X86_64) give_up();
    if (header.e_phnum > MOST_SEGMENTS) give_up();
    read_at(file, segments, header.e_phnum * sizeof *segments, header.e_phoff);
    for (int index = 0; index < header.e_phnum; index++) {
        if (segments[index].p_type != PT_LOAD) continue;
        map_segment(file, &segments[index]);
        if (segments[index].p_offset == 0) correct_notes(stack, &header, segments[index].p_vaddr);
    }
    place_hook(file, &header);
    call(SYS_close, file, 0, 0, 0, 0, 0);
    stack[1] = stack[0] - 1;
    return header.e_entry;
}

FOR_ASSEMBLY void serve_program(void) {
    if (call(SYS_prctl, PR_GET_TID_ADDRESS, (long)&thread_id, 0, 0, 0, 0) < 0) give_up();
    serve();
}

__asm__(".text\n"
        ".globl _start\n"
        "_start:\n"
        "    mov %rsp, %rbx\n"
        "    mov %rsp, %rdi\n"
        "    lea own_stack+8192(%rip), %rsp\n"
        "    call load\n"
        "    lea 8(%rbx), %rsp\n"
        "    xor %ebx, %ebx\n"
        "    xor %edx, %edx\n"
        "    jmp *%rax\n"
        /* A constructor's arguments are in rdi, rsi and rdx. */
        ".globl hook\n"
        "hook:\n"
        "    mov %rsp, %rax\n"
        "    lea own_stack+8192(%rip), %rsp\n"
        "    push %rax; push %rdi; push %rsi; push %rdx\n"
        "    call serve_program\n"
        "    pop %rdx; pop %rsi; pop %rdi; pop %rsp\n"
        "    jmp *first_constructor(%rip)\n");
