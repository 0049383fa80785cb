#include "tests/bench/harness/trace.h"

#include "tests/bench/harness/process.h"
#include "tests/bench/harness/trial.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MARK = SIGUSR1, /* The copy raises it before and after the calls. */
    SYSTEM_CALL_STOP = SIGTRAP | 0x80,
};

/* The action is volatile, so that each is called by the same instructions and none is inlined. */
static _Noreturn void be_traced(traced_action *volatile action, void *context, uint32_t calls)
{
    if (ptrace(PTRACE_TRACEME, 0, NULL, NULL) != 0) die("cannot use ptrace: %s", strerror(errno));
    action(context); /* The first call may have symbols to bind. */
    (void)raise(MARK);
    for (uint32_t i = 0; i < calls; i++)
        action(context);
    (void)raise(MARK);
    _Exit(EXIT_SUCCESS);
}

static int next_stop(pid_t copy)
{
    int status = 0;
    if (waitpid(copy, &status, 0) != copy || !WIFSTOPPED(status)) die("the traced process ended");
    int stop = WSTOPSIG(status);
    if (stop == MARK || stop == SIGTRAP || stop == SYSTEM_CALL_STOP) return stop;
    die("the traced process got signal %d", stop);
}

typedef void any_function(void);

static any_function *const allocators[] = {(any_function *)malloc, (any_function *)calloc,
                                           (any_function *)realloc, (any_function *)aligned_alloc,
                                           (any_function *)posix_memalign};

static bool is_allocator(uint64_t address)
{
    for (size_t i = 0; i < COUNT_OF(allocators); i++) {
        if (address == (uintptr_t)allocators[i]) return true;
    }
    return false;
}

static pid_t start_copy(traced_action *action, void *context, uint32_t calls)
{
    pid_t copy = process_fork();
    if (copy == 0) be_traced(action, context, calls);
    next_stop(copy);
    return copy;
}

/* Stepping through long work takes minutes. This runs it at full speed, with no allocator left. */
static bool runs_without_allocators(traced_action *action, void *context, uint32_t calls)
{
    const long illegal_instruction = -1; /* on x86, ARM and RISC-V */
    pid_t copy = start_copy(action, context, calls);
    for (size_t i = 0; i < COUNT_OF(allocators); i++) {
        if (ptrace(PTRACE_POKETEXT, copy, (uintptr_t)allocators[i], illegal_instruction) != 0)
            die("cannot change the traced process: %s", strerror(errno));
    }
    int status = 0;
    bool has_finished = ptrace(PTRACE_CONT, copy, NULL, NULL) == 0 &&
                        waitpid(copy, &status, 0) == copy && WIFSTOPPED(status) &&
                        WSTOPSIG(status) == MARK;
    process_kill(copy);
    return has_finished;
}

static bool stop_counts(enum counter counter, pid_t copy)
{
    if (counter == COUNT_INSTRUCTIONS) return true;
    struct __ptrace_syscall_info where;
    if (ptrace(PTRACE_GET_SYSCALL_INFO, copy, sizeof where, &where) < 0)
        die("cannot examine the traced process: %s", strerror(errno));
    if (counter == COUNT_SYSTEM_CALLS) return where.op == PTRACE_SYSCALL_INFO_ENTRY;
    return is_allocator(where.instruction_pointer);
}

static int64_t count_between_marks(enum counter counter, traced_action *action, void *context,
                                   uint32_t calls)
{
    if (counter == COUNT_ALLOCATIONS && runs_without_allocators(action, context, calls)) return 0;
    pid_t copy = start_copy(action, context, calls);
    ptrace(PTRACE_SETOPTIONS, copy, NULL, (long)PTRACE_O_TRACESYSGOOD);

    int64_t count = 0;
    for (;;) {
        if (ptrace(counter == COUNT_SYSTEM_CALLS ? PTRACE_SYSCALL : PTRACE_SINGLESTEP, copy, NULL,
                   NULL) != 0)
            die("cannot step the traced process: %s", strerror(errno));
        if (next_stop(copy) == MARK) break;
        if (stop_counts(counter, copy)) count++;
    }
    process_kill(copy);
    return count;
}

static void do_nothing(void *context)
{
    (void)context;
}

static void do_one_of_each(void *context)
{
    (void)context;
    void *volatile memory = malloc(1);
    free(memory);
    getppid();
}

static int64_t net_count(enum counter counter, traced_action *action, void *context, uint32_t calls)
{
    return count_between_marks(counter, action, context, calls) -
           count_between_marks(counter, do_nothing, NULL, calls);
}

int64_t trace_count(enum counter counter, traced_action *action, void *context, uint32_t calls)
{
    /* A count of zero means something only if the counter can see. */
    if (net_count(counter, do_one_of_each, NULL, 1) < 1) die("tracing misses a known call");
    return net_count(counter, action, context, calls);
}
