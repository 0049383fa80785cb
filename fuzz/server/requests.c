/* Chooses a request, and writes it out. */
#include "fuzz/server/world.h"
#include "io/json/number.h"

static const struct move *choose_move(void)
{
    uint32_t total = 0;
    for (const struct move *move = moves; move->operation; move++)
        total += move->weight;
    const struct move *move = moves;
    for (uint32_t left = roll_below(&world.dice, total); left >= move->weight; move++)
        left -= move->weight;
    return move;
}

/* Now and then the ids are another account's, or another title's. */
static void choose_ids(struct request *request)
{
    struct dice *dice = &world.dice;
    const struct model_account *owner =
        &model.accounts[one_in(dice, 10) ? request->other : request->caller];
    const struct player *player = &owner->in[one_in(dice, 12) ? !request->title : request->title];
    const struct model_member *others = &player_of(request, request->other)->member;
    request->match = is_some(player->member.match) ? player->member.match : others->match;
    request->machine = others->machine;
    request->invitation = player->invitation;
    request->epoch = player->epoch;
    request->message = owner->inbox[roll_below(dice, owner->inbox_count)].id;
    uint32_t invitations = owner->party_invitations.count;
    if (invitations > 0)
        request->party = owner->party_invitations.items[roll_below(dice, invitations)].party;
}

static bool takes(const struct request *request, const char *placeholder)
{
    return strstr(request->move->arguments, placeholder) != NULL;
}

/* Returns whether the things that the request names exist. */
static bool is_promising(const struct request *request)
{
    const struct player *player = player_of(request, request->caller);
    const struct model_member *own = &player->member;
    const struct model_member *others = &player_of(request, request->other)->member;
    if (model.accounts[request->caller].is_banned) return false;
    if (takes(request, "$e") && !has_open_epoch(request)) return false;
    if (takes(request, "$i")) return match_size(request->title, player->invited_to) > 0;
    if (takes(request, "$m")) return is_some(request->message);
    if (takes(request, "$P")) return is_some(request->party);
    if (takes(request, "$M"))
        return is_same(own->match, others->match) && !is_same(own->machine, others->machine);
    if (request->move->validator == validate_report) return player->is_in_round;
    if (request->move->validator == validate_enter && takes(request, "$s"))
        return !is_some(own->match) && is_some(others->match);
    if (takes(request, "$s")) return is_some(own->match);
    if (request->move->validator == validate_invitation)
        return is_mutual(request->caller, request->other) && is_some(others->match);
    return true;
}

static void choose_people(struct request *request)
{
    struct dice *dice = &world.dice;
    request->title = one_in(dice, 4);
    request->caller = roll_below(dice, ACCOUNTS);
    request->other = roll_below(dice, ACCOUNTS);
    request->has_partner = one_in(dice, 5) && request->other != request->caller;
    choose_ids(request);
}

/* What these do under a wrong clock must be as the model has it once the clock is right. */
static bool suits_wrong_clock(const struct move *move)
{
    return move->validator == validate_award || move->validator == validate_begin ||
           move->validator == validate_commit || move->validator == validate_send ||
           move->validator == validate_befriend;
}

struct request choose_request(void)
{
    struct dice *dice = &world.dice;
    struct request request = {.serial = ++world.serial, .first_sent = world.now};
    do
        request.move = choose_move();
    while (world.clock_error != 0 && !suits_wrong_clock(request.move));
    request.pick = roll_below(dice, BOARDS);
    request.rating = roll_below(dice, 8); /* Few values make for ties. */
    do
        choose_people(&request);
    while (!is_promising(&request) && !one_in(dice, 20));
    if (player_of(&request, request.caller)->token_ends <= world.now && !one_in(dice, 5))
        request.move = &moves[0]; /* It signs in instead. */
    return request;
}

static void put_id(struct buffer *out, struct id id)
{
    put_bytes(out, is_some(id) ? id.digits : "00000000000000000000000000000000",
              PROTOCOL_ID_DIGITS);
}

static void put_template(struct request *request, const char *text);

static void put_placeholder(struct request *request, char letter)
{
    struct buffer *out = &request->queued.body;
    const struct model_account *caller = &model.accounts[request->caller];
    const struct model_account *other = &model.accounts[request->other];
    const struct player *player = player_of(request, request->caller);
    bool is_odd = request->rating % 2;
    /* clang-format off */
    switch (letter) {
    case '#': put_uint_token(out, request->serial); break;
    case 'a': put_uint_token(out, request->pick); break;
    case 'b': put_uint_token(out, request->pick % 2); break;
    case 'e': put_id(out, request->epoch); break;
    case 'f': put_text(out, is_odd ? "true" : "false"); break;
    case 'g': put_text(out, other->gamertag); break;
    case 'G': put_text(out, title_ids[request->title]); break;
    case 'i': put_id(out, request->invitation); break;
    case 'k': put_text(out, model_boards[request->pick].key); break;
    case 'l': put_text(out, request->rating < 4 ? "lobby" : "playing"); break;
    case 'm': put_id(out, request->message); break;
    case 'M': put_id(out, request->machine); break;
    case 'n': put_text(out, caller->username); break;
    case 'o': put_text(out, other->in[request->title].token); break;
    case 'O': put_text(out, request->move->operation); break;
    case 'p': put_template(request, request->has_partner ? "'$t','$o'" : "'$t'"); break;
    case 'P': put_id(out, request->party); break;
    case 'r': put_int_token(out, request->rating); break;
    case 'R': put_text(out, player->refresh_token); break;
    case 's': put_id(out, request->match); break;
    case 'S': put_id(out, player->invited_to); break;
    case 't': put_text(out, player->token); break;
    case 'T': put_text(out, caller->in[!request->title].token); break;
    case 'u': put_id(out, request->has_partner ? other->id : caller->id); break;
    case 'v': put_int_token(out, player->revision); break;
    default: give_up("a move has an unknown placeholder");
    }
    /* clang-format on */
}

/* An apostrophe stands for a quotation mark. */
static void put_template(struct request *request, const char *text)
{
    for (; *text; text++) {
        if (*text == '$')
            put_placeholder(request, *++text);
        else
            put_byte(&request->queued.body, (uint8_t)(*text == '\'' ? '"' : *text));
    }
}

void write_body(struct request *request)
{
    bool is_foreign = one_in(&world.dice, 50);
    request->has_dead_token =
        is_foreign || player_of(request, request->caller)->token_ends <= world.now;
    request->queued = (struct server_request){.kind = REQUEST_CONTROL, .owner = request};
    put_template(request, "{'v':1,'id':'request-$#','game':'$G','op':'$O',");
    put_template(request, is_foreign ? "'token':'$T','args':{" : "'token':'$t','args':{");
    put_template(request, request->move->arguments);
    put_template(request, "}}");
}
