/* Provides threads, locks and condition variables. */
#ifndef IO_THREAD_H
#define IO_THREAD_H

#include "io/error.h"
#include "io/system/native.h"

#include <stdint.h>

struct thread {
    native_thread handle;
};

/* Starts a thread, which takes none of the host's signals. */
playlog_result thread_start(struct thread *thread, void *(*run)(void *), void *argument,
                            playlog_error *error);
void thread_join(struct thread *thread);

/* Pauses the calling thread for at most two seconds. A signal may cut that short. */
void thread_pause(long nanoseconds);

struct mutex {
    native_mutex handle;
};

/* clang-format off */
#define MUTEX_INITIALIZER {NATIVE_MUTEX_INITIALIZER}
/* clang-format on */

void mutex_init(struct mutex *mutex);
void mutex_destroy(struct mutex *mutex);
void mutex_lock(struct mutex *mutex);
void mutex_unlock(struct mutex *mutex);

/* This is a readers-writer lock: threads share it, each any number of times, or one owns it. */
struct shared_lock {
    native_shared_lock handle;
};

void shared_lock_init(struct shared_lock *lock);
void shared_lock_destroy(struct shared_lock *lock);
void shared_lock_share(struct shared_lock *lock);
void shared_lock_own(struct shared_lock *lock);
void shared_lock_release(struct shared_lock *lock);

struct condition {
    native_condition handle;
};

void condition_init(struct condition *condition);
void condition_destroy(struct condition *condition);
void condition_signal(struct condition *condition);

/* Waits, and returns after a signal, after `timeout_ns`, or for no reason. */
void condition_wait(struct condition *condition, struct mutex *mutex, int64_t timeout_ns);

#endif
