/* In real Chromium, beside bare IndexedDB. tests/web/game/bench.js takes the samples. */
#include "io/file.h"
#include "tests/bench/harness/process.h"
#include "tests/bench/subjects/subjects.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define PAGE BUILD_ROOT "/../web/playlog/tests/web/game/game.html"
#define BROWSER_LOG "chromium.log"
#define SAMPLE "\"bench sample "

enum {
    PAUSE_US = 200 * 1000,
    TRIES_MAX = 3000,
};

static pid_t start_browser(const struct trial *trial, const char *row)
{
    struct path page;
    struct path address;
    struct path log;
    struct path log_option;
    if (path_resolve(PAGE, &page, &failure) != PLAYLOG_OK) die("./dev web builds %s", PAGE);
    MUST(path_format(&address, &failure, "file://%s?row=%s&count=%u&samples=%u", page.text, row,
                     trial->work.count, trial->samples_wanted));
    MUST(path_make_absolute(BROWSER_LOG, &log, &failure));
    MUST(path_format(&log_option, &failure, "--log-file=%s", log.text));
    if (!freopen("chromium.err", "w", stderr)) die("cannot write in the scratch directory");
    return process_start(
        (const char *const[]){"chromium", "--headless", "--disable-gpu", "--no-first-run",
                              "--disable-background-networking", "--disable-component-update",
                              "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND",
                              "--allow-file-access-from-files", "--user-data-dir=profile",
                              "--enable-logging", log_option.text, address.text,
                              geteuid() == 0 ? "--no-sandbox" : NULL, NULL},
        "chromium.out");
}

static void measure_in_browser(struct trial *trial, const char *row)
{
    int errors = dup(STDERR_FILENO);
    pid_t browser = start_browser(trial, row);
    dup2(errors, STDERR_FILENO);
    struct buffer log = {0};
    const char *end = NULL;
    for (int tries = 0; !end; tries++) {
        if (tries == TRIES_MAX || process_has_failed(browser)) die("Chromium gave no result");
        sleep_us(PAUSE_US);
        buffer_rewind(&log, 0);
        (void)file_read(BROWSER_LOG, SIZE_MAX, &log, &failure);
        put_byte(&log, 0);
        end = strstr(log.data, "\"bench ended");
    }
    kill(browser, SIGTERM);
    process_wait(browser);

    for (char *at = log.data; trial_wants_sample(trial) && (at = strstr(at, SAMPLE));) {
        double ours = strtod(at + strlen(SAMPLE), &at);
        trial_record(trial, ours, strtod(at, &at));
    }
    if (trial_wants_sample(trial)) die("%.*s", (int)strcspn(end, "\n"), end);
    buffer_free(&log);
}

void measure_browser_award(struct trial *trial)
{
    measure_in_browser(trial, "award");
}

void measure_browser_opening(struct trial *trial)
{
    measure_in_browser(trial, "open");
}
