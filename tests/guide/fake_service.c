#include "tests/guide/fake_service.h"

void fake_input(struct game *game, struct event event)
{
    assert_ok(client_submit(game->client, &(struct input){.event = event}).result);
}

void fake_service(struct game *game)
{
    fake_input(game, (struct event){.type = EVENT_going_online, .going_online = {span_of("g")}});
}

static void submit_named(struct game *game, struct event *event, struct remote_name name)
{
    struct input input = {*event, span_of(name.text)};
    event_set_gamer(&input.event, session_gamer(&game->client->session, input.gamertag));
    assert_ok(client_submit(game->client, &input).result);
    *event = input.event;
}

void fake_account(struct game *game, const char *gamertag)
{
    struct event event = {.type = EVENT_sign_in, .sign_in.wanted_player = PLAYLOG_ANY_PLAYER};
    submit_named(game, &event, remote_name_of(span_of(gamertag), span_of("0123456789ab")));
    game->gamer = event.sign_in.seat;
    fake_input(game, (struct event){.type = EVENT_privileges_row,
                                    .privileges_row = {PLAYLOG_EVERYONE, PLAYLOG_EVERYONE,
                                                       PLAYLOG_EVERYONE, true, true, true, true}});
    fake_list(game, CALL_GET_PRIVILEGES);
}

void fake_row(struct game *game, const char *gamertag, struct event row)
{
    if (gamertag)
        submit_named(game, &row, remote_name_of(span_of(gamertag), (struct span){0}));
    else
        fake_input(game, row);
}

static void submit_answer(struct game *game, struct answer_event answer)
{
    answer.has_rows = answer.outcome == PLAYLOG_OK;
    fake_input(game, (struct event){.type = EVENT_answer, .answer = answer});
    session_deliver(&game->client->session);
    playlog_update(game->client);
}

void fake_list(struct game *game, enum service_call list)
{
    submit_answer(game, (struct answer_event){.seat = game->gamer, .request = list});
}

static uint64_t awaited_call(const struct game *game, enum service_call request)
{
    const struct operations *operations = &game->client->operations;
    for (uint32_t i = operations->waiters.count; i-- > operations->first_waiter;) {
        const struct operation *it = operation_find(operations, operations->waiters.items[i].id);
        if (it && it->awaits_answer && it->kind == request)
            return operations->waiters.items[i].sequence;
    }
    cr_assert_fail("nothing waits for %s", service_call_words.words[request]);
    return 0;
}

void fake_answer(struct game *game, enum service_call request, playlog_result outcome)
{
    submit_answer(game, (struct answer_event){game->gamer, request, awaited_call(game, request),
                                              .outcome = outcome});
}
