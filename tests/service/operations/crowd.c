#include "tests/service/operations/crowd.h"

#include "service/box/box.h"
#include "tests/support/sandbox.h"

#include <stdio.h>

void add_crowd(const char *store, const char *prefix, int count)
{
    static struct server_box box;
    struct log *log = NULL;
    playlog_error error;
    assert_ok(log_open(store, LOG_EXISTING, &log, &error));
    assert_ok(box_open_beside_server(&box, log));
    for (int i = 0; i < count; i++) {
        char name[PROTOCOL_GAMERTAG_SIZE_MAX + 1];
        struct id id;
        (void)snprintf(name, sizeof name, "%s%d", prefix, i);
        cr_assert_eq(box_add_account(&box, name, name, "of no use to anyone", &id), CODE_OK);
    }
    box_close(&box);
}
