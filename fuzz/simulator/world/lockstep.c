#include "fuzz/simulator/world/lockstep.h"

#include "fuzz/simulator/must.h"
#include "fuzz/simulator/world/wrap.h"
#include "io/system.h"
#include "io/thread.h"

#include <semaphore.h>
#include <stdlib.h>

WRAP(thread_start);
WRAP(thread_join);
WRAP(condition_wait);
WRAP(condition_signal);
WRAP(clock_steady_ns);

struct strand {
    struct thread *thread;
    void *(*run)(void *);
    void *argument;
    sem_t turn;
    sem_t handed_back;
    const void *owner;
    const struct condition *awaited; /* NULL if it can run */
    int64_t deadline_ns;
    bool has_ended;
    struct strand *older;
};

static struct strand *newest;
static const void *current_owner;
static int64_t now_ns = 1;
static _Thread_local struct strand *this_strand;

static void await(sem_t *semaphore)
{
    while (sem_wait(semaphore) != 0)
        continue;
}

void lockstep_play(const void *owner)
{
    current_owner = owner;
}

void lockstep_pass_time(int64_t nanoseconds)
{
    now_ns += nanoseconds;
}

int64_t simulated_clock_steady_ns(void)
{
    return now_ns;
}

static void give_turn(struct strand *strand)
{
    if (strand->has_ended || (strand->awaited && now_ns < strand->deadline_ns)) return;
    strand->awaited = NULL;
    sem_post(&strand->turn);
    await(&strand->handed_back);
}

void lockstep_run_some(const void *owner, struct dice *dice)
{
    for (struct strand *strand = newest; strand; strand = strand->older) {
        if (strand->owner == owner && (!dice || one_in(dice, 2))) give_turn(strand);
    }
}

void lockstep_run_all(const void *owner)
{
    lockstep_run_some(owner, NULL);
}

bool lockstep_is_main_thread(void)
{
    return this_strand == NULL;
}

void lockstep_pause(void)
{
    sem_post(&this_strand->handed_back);
    await(&this_strand->turn);
}

static void *run_strand(void *argument)
{
    this_strand = argument;
    await(&this_strand->turn);
    this_strand->run(this_strand->argument);
    this_strand->has_ended = true;
    sem_post(&this_strand->handed_back);
    return NULL;
}

playlog_result simulated_thread_start(struct thread *thread, void *(*run)(void *), void *argument,
                                      playlog_error *error)
{
    struct strand *strand = must_allocate(1, sizeof *strand);
    *strand = (struct strand){thread, run, argument, .owner = current_owner, .older = newest};
    sem_init(&strand->turn, 0, 0);
    sem_init(&strand->handed_back, 0, 0);
    if (real_thread_start(thread, run_strand, strand, error) != PLAYLOG_OK) give_up(error->message);
    newest = strand;
    give_turn(strand);
    return PLAYLOG_OK;
}

void simulated_thread_join(struct thread *thread)
{
    struct strand **link = &newest;
    while ((*link)->thread != thread)
        link = &(*link)->older;
    struct strand *strand = *link;
    /* If nothing wakes the thread, this spins until the step counts as hung. */
    while (!strand->has_ended)
        lockstep_run_all(strand->owner);
    real_thread_join(thread);

    *link = strand->older;
    sem_destroy(&strand->turn);
    sem_destroy(&strand->handed_back);
    free(strand);
}

void simulated_condition_signal(struct condition *condition)
{
    for (struct strand *strand = newest; strand; strand = strand->older) {
        if (strand->awaited != condition) continue;
        strand->awaited = NULL;
        return;
    }
}

void simulated_condition_wait(struct condition *condition, struct mutex *mutex, int64_t timeout_ns)
{
    mutex_unlock(mutex);
    if (this_strand) {
        this_strand->awaited = condition;
        this_strand->deadline_ns = now_ns + timeout_ns;
        lockstep_pause();
    } else {
        lockstep_run_all(current_owner);
        lockstep_pass_time(timeout_ns);
    }
    mutex_lock(mutex);
}
