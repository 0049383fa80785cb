#include "tests/history/store.h"

#include <ftw.h>
#include <sys/stat.h>

SANDBOXED_SUITE(privacy);

static struct buffer seen;

static int expect_private(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)walk;
    unsigned mode = status->st_mode & 07777;
    cr_expect_eq(mode, type == FTW_D ? 0700U : 0600U, "%s has the mode %o", path, mode);
    put_bytes(&seen, path, strlen(path));
    return 0;
}

static void expect_private_tree(void)
{
    cr_assert_eq(nftw("saves", expect_private, 8, FTW_PHYS), 0);
}

static void expect_all_private_under(mode_t mask)
{
    umask(mask);
    playlog_client *client = open_store("saves/store");
    playlog_gamer gamer = sign_in(client, "Pell");
    for (int32_t level = 0; level < 300; level++)
        assert_ok(playlog_set_presence(client, gamer, PLAYLOG_PRESENCE_LEVEL, level));
    uint32_t seed = 7;
    assert_ok(playlog_replayable(client, "seed", &seed, sizeof seed));
    assert_ok(playlog_save_bundle(client, "saves/report.playlog", 0));
    expect_private_tree(); /* The tape of events is there only until the close. */
    assert_ok(playlog_close(client));
    expect_private_tree();

    static const char *const parts[] = {"data.mdb", "lock.mdb",       "profiles.json", ".tape",
                                        ".data",    "report.playlog", "snapshots/0"};
    put_byte(&seen, 0);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_contains(seen.data, parts[i]);
    buffer_free(&seen);
}

Test(privacy, a_umask_that_allows_all_opens_nothing_to_others)
{
    expect_all_private_under(0);
}

Test(privacy, a_umask_that_allows_nothing_leaves_the_owner_every_right)
{
    expect_all_private_under(0777);
}
