/* A page has one thread, so locks guard nothing, and nobody waits for a signal. */
#include "io/thread.h"

#include "io/system.h"
#include "io/system/browser/imports.h"

playlog_result thread_start(struct thread *thread, void *(*run)(void *), void *argument,
                            playlog_error *error)
{
    (void)thread;
    (void)run;
    (void)argument;
    return fail(error, PLAYLOG_NOT_SUPPORTED, "a build for the browser has no threads");
}

void thread_join(struct thread *thread)
{
    (void)thread;
}

void thread_pause(long nanoseconds)
{
    browser_pause((double)nanoseconds / (double)MILLISECOND_NS);
}

#define DOES_NOTHING(function, type, object) \
    void function(struct type *object)       \
    {                                        \
        (void)(object);                      \
    }

DOES_NOTHING(mutex_init, mutex, mutex)
DOES_NOTHING(mutex_destroy, mutex, mutex)
DOES_NOTHING(mutex_lock, mutex, mutex)
DOES_NOTHING(mutex_unlock, mutex, mutex)
DOES_NOTHING(shared_lock_init, shared_lock, lock)
DOES_NOTHING(shared_lock_destroy, shared_lock, lock)
DOES_NOTHING(shared_lock_share, shared_lock, lock)
DOES_NOTHING(shared_lock_own, shared_lock, lock)
DOES_NOTHING(shared_lock_release, shared_lock, lock)
DOES_NOTHING(condition_init, condition, condition)
DOES_NOTHING(condition_destroy, condition, condition)
DOES_NOTHING(condition_signal, condition, condition)

void condition_wait(struct condition *condition, struct mutex *mutex, int64_t timeout_ns)
{
    (void)condition;
    (void)mutex;
    (void)timeout_ns;
}
