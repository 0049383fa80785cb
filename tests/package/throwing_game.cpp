/* A game in C++ whose callback throws, and whose client is closed as the stack unwinds. */
#include <playlog/playlog.h>

namespace {

struct closer {
    playlog_client *client = nullptr;
    ~closer() { playlog_close(client); }
};

void throw_number(playlog_client *, const playlog_completion *, void *)
{
    throw 42;
}

void play()
{
    playlog_options options = PLAYLOG_OPTIONS("throwing-game");
    options.store_directory = "store";
    closer game;
    playlog_gamer gamer = 0;
    playlog_open(&options, &game.client, nullptr);
    playlog_sign_in(game.client, 0, "Pell", &gamer);
    playlog_report_stat(game.client, gamer, "laps", PLAYLOG_STAT_SUM, 3);
    playlog_begin_get_profile(game.client, gamer, throw_number, nullptr, nullptr);
    playlog_update(game.client);
}

} // namespace

int main()
{
    try {
        play();
    } catch (int) {
        return 0;
    }
    return 1;
}
