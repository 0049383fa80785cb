#include "io/system/program/memory.h"

#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

void memory_limit_reserves(void)
{
#ifdef __GLIBC__
    /* With a fixed threshold, glibc no longer raises its limits to the largest block freed. */
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
}

void memory_release(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

static void (*fault_observer)(void);
static size_t page_size;

static void replace_page(int number, siginfo_t *fault, void *context)
{
    (void)context;
    char *page = (char *)fault->si_addr - (uintptr_t)fault->si_addr % page_size;
    fault_observer();
    if (fault->si_code == BUS_ADRERR &&
        mmap(page, page_size, PROT_READ | PROT_WRITE, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1,
             0) != MAP_FAILED)
        return;
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void memory_survive_truncation(void (*note_fault)(void))
{
    fault_observer = note_fault;
    page_size = (size_t)sysconf(_SC_PAGESIZE);
    struct sigaction action = {.sa_sigaction = replace_page, .sa_flags = SA_SIGINFO};
    (void)sigaction(SIGBUS, &action, NULL);
}
