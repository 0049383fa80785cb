#include "io/thread.h"

#include "io/system.h"
#include "io/system/windows/win32.h"

#include <process.h>
#include <stdlib.h>

enum {
    STACK_SIZE = 8 << 20, /* It is only reserved. The default is what the game was linked with. */
    OWNED = -1
};

_Static_assert(sizeof(native_mutex) == sizeof(SRWLOCK) &&
                   sizeof(native_condition) == sizeof(CONDITION_VARIABLE),
               "each is one pointer, and starts as NULL");

struct thread_routine {
    void *(*run)(void *);
    void *argument;
};

static unsigned __stdcall run_routine(void *allocated)
{
    struct thread_routine routine = *(struct thread_routine *)allocated;
    free(allocated);
    routine.run(routine.argument);
    return 0;
}

playlog_result thread_start(struct thread *thread, void *(*run)(void *), void *argument,
                            playlog_error *error)
{
    struct thread_routine *routine = malloc(sizeof *routine);
    if (!routine) return fail_no_memory(error);
    *routine = (struct thread_routine){run, argument};
    uintptr_t started = _beginthreadex(NULL, STACK_SIZE, run_routine, routine,
                                       STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (!started) {
        int failure = errno;
        free(routine);
        return fail(error, PLAYLOG_NO_MEMORY, "cannot start a thread: %s", strerror(failure));
    }
    memcpy(&thread->handle, &started, sizeof thread->handle);
    /* With no boost, a thread that wakes does not take the core from the game in mid-frame. */
    SetThreadPriorityBoost(thread->handle, TRUE);
    return PLAYLOG_OK;
}

void thread_join(struct thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

/* Rounds up, so that a short wait does not become a spin. */
static DWORD milliseconds_of(int64_t nanoseconds)
{
    if (nanoseconds <= 0) return 0;
    int64_t milliseconds = (nanoseconds - 1) / MILLISECOND_NS + 1;
    return milliseconds < INFINITE ? (DWORD)milliseconds : INFINITE - 1;
}

void thread_pause(long nanoseconds)
{
    Sleep(milliseconds_of(nanoseconds));
}

static SRWLOCK *lock_of(native_mutex *mutex)
{
    return (SRWLOCK *)mutex;
}

static CONDITION_VARIABLE *variable_of(native_condition *condition)
{
    return (CONDITION_VARIABLE *)condition;
}

void mutex_init(struct mutex *mutex)
{
    InitializeSRWLock(lock_of(&mutex->handle));
}

void mutex_destroy(struct mutex *mutex)
{
    (void)mutex;
}

void mutex_lock(struct mutex *mutex)
{
    AcquireSRWLockExclusive(lock_of(&mutex->handle));
}

void mutex_unlock(struct mutex *mutex)
{
    ReleaseSRWLockExclusive(lock_of(&mutex->handle));
}

/* An SRWLOCK's shared mode would deadlock a thread that shares twice while an owner waits. */
void shared_lock_init(struct shared_lock *lock)
{
    *lock = (struct shared_lock){0};
}

void shared_lock_destroy(struct shared_lock *lock)
{
    (void)lock;
}

static void hold(native_shared_lock *lock, bool owns)
{
    AcquireSRWLockExclusive(lock_of(&lock->mutex));
    while (owns ? lock->holders != 0 : lock->holders == OWNED)
        SleepConditionVariableSRW(variable_of(&lock->is_free), lock_of(&lock->mutex), INFINITE, 0);
    lock->holders = owns ? OWNED : lock->holders + 1;
    ReleaseSRWLockExclusive(lock_of(&lock->mutex));
}

void shared_lock_share(struct shared_lock *lock)
{
    hold(&lock->handle, false);
}

void shared_lock_own(struct shared_lock *lock)
{
    hold(&lock->handle, true);
}

void shared_lock_release(struct shared_lock *lock)
{
    native_shared_lock *native = &lock->handle;
    AcquireSRWLockExclusive(lock_of(&native->mutex));
    native->holders = native->holders == OWNED ? 0 : native->holders - 1;
    if (native->holders == 0) WakeAllConditionVariable(variable_of(&native->is_free));
    ReleaseSRWLockExclusive(lock_of(&native->mutex));
}

void condition_init(struct condition *condition)
{
    InitializeConditionVariable(variable_of(&condition->handle));
}

void condition_destroy(struct condition *condition)
{
    (void)condition;
}

void condition_signal(struct condition *condition)
{
    WakeConditionVariable(variable_of(&condition->handle));
}

void condition_wait(struct condition *condition, struct mutex *mutex, int64_t timeout_ns)
{
    SleepConditionVariableSRW(variable_of(&condition->handle), lock_of(&mutex->handle),
                              milliseconds_of(timeout_ns), 0);
}
