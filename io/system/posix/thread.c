#include "io/thread.h"

#include "io/system.h"
#include "io/system/posix/kernel.h"

#include <signal.h>
#include <time.h>

playlog_result thread_start(struct thread *thread, void *(*run)(void *), void *argument,
                            playlog_error *error)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigdelset(&all, SIGBUS); /* If it were blocked, a fault would bypass the program's handler. */
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int failure = kernel_start_thread(&thread->handle, run, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (failure == 0) return PLAYLOG_OK;
    return fail(error, PLAYLOG_NO_MEMORY, "cannot start a thread: %s", strerror(failure));
}

void thread_join(struct thread *thread)
{
    pthread_join(thread->handle, NULL);
}

void thread_pause(long nanoseconds)
{
    nanosleep(&(struct timespec){nanoseconds / SECOND_NS, nanoseconds % SECOND_NS}, NULL);
}

void mutex_init(struct mutex *mutex)
{
    pthread_mutex_init(&mutex->handle, NULL);
}

void mutex_destroy(struct mutex *mutex)
{
    pthread_mutex_destroy(&mutex->handle);
}

void mutex_lock(struct mutex *mutex)
{
    pthread_mutex_lock(&mutex->handle);
}

void mutex_unlock(struct mutex *mutex)
{
    pthread_mutex_unlock(&mutex->handle);
}

void shared_lock_init(struct shared_lock *lock)
{
    pthread_rwlock_init(&lock->handle, NULL);
}

void shared_lock_destroy(struct shared_lock *lock)
{
    pthread_rwlock_destroy(&lock->handle);
}

void shared_lock_share(struct shared_lock *lock)
{
    pthread_rwlock_rdlock(&lock->handle);
}

void shared_lock_own(struct shared_lock *lock)
{
    pthread_rwlock_wrlock(&lock->handle);
}

void shared_lock_release(struct shared_lock *lock)
{
    pthread_rwlock_unlock(&lock->handle);
}

void condition_init(struct condition *condition)
{
    kernel_init_condition(&condition->handle);
}

void condition_destroy(struct condition *condition)
{
    pthread_cond_destroy(&condition->handle);
}

void condition_signal(struct condition *condition)
{
    pthread_cond_signal(&condition->handle);
}

void condition_wait(struct condition *condition, struct mutex *mutex, int64_t timeout_ns)
{
    kernel_await(&condition->handle, &mutex->handle, timeout_ns);
}
