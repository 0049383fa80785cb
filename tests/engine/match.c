#include "tests/engine/match.h"

#include <stdio.h>

const char *match_roster(struct game *game)
{
    static const char *const states[] = {"lobby", "playing", "ended"};
    playlog_match *match = NULL;
    assert_ok(playlog_get_match(game->client, &match));
    (void)snprintf(game->text, sizeof game->text, "%s;", states[match->state]);
    for (uint32_t i = 0; i < match->count; i++) {
        const playlog_member_info *it = match->members[i];
        size_t used = strlen(game->text);
        (void)snprintf(game->text + used, sizeof game->text - used, "%s%s%s%s;", it->gamertag,
                       it->is_host ? " host" : "", it->is_ready ? " ready" : "",
                       it->has_private_slot ? " private" : "");
    }
    playlog_free(match);
    return game->text;
}

playlog_member match_member(struct game *game, const char *gamertag)
{
    playlog_match *match = NULL;
    playlog_member member = 0;
    assert_ok(playlog_get_match(game->client, &match));
    for (uint32_t i = 0; i < match->count; i++) {
        if (strcmp(match->members[i]->gamertag, gamertag) == 0) member = match->members[i]->member;
    }
    playlog_free(match);
    cr_assert_neq(member, 0, "%s is not in the match", gamertag);
    return member;
}

playlog_result match_say(struct game *game, playlog_gamer from, playlog_member to, const char *text)
{
    return playlog_send(game->client, from, to, PLAYLOG_RELIABLE, text, strlen(text));
}

const char *match_mail(struct game *game, playlog_gamer gamer)
{
    game->text[0] = '\0';
    for (;;) {
        playlog_packet packet;
        assert_ok(playlog_receive(game->client, gamer, &packet));
        if (packet.sender == 0) return game->text;
        size_t used = strlen(game->text);
        (void)snprintf(game->text + used, sizeof game->text - used, "%u %.*s;", packet.sender,
                       (int)packet.size, (const char *)packet.data);
    }
}
