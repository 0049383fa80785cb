#include "events/remote_names.h"

struct remote_name remote_name_of(struct span gamertag, struct span key)
{
    struct remote_name name = {{0}};
    struct buffer text = buffer_over(name.text, sizeof name.text);
    put_bytes(&text, gamertag.data,
              gamertag.size < SHOWN_GAMERTAG_MAX ? gamertag.size : SHOWN_GAMERTAG_MAX);
    put_byte(&text, '@');
    if (key.size >= ACCOUNT_KEY_DIGITS) put_bytes(&text, key.data, ACCOUNT_KEY_DIGITS);
    return name;
}

static bool has_gamertag_before(struct span name, size_t tail)
{
    return name.size > tail + 1 && name.size - tail - 1 <= SHOWN_GAMERTAG_MAX &&
           name.data[name.size - tail - 1] == '@';
}

bool is_account_name(struct span name)
{
    if (!has_gamertag_before(name, ACCOUNT_KEY_DIGITS)) return false;
    return is_lower_hex(
        (struct span){name.data + name.size - ACCOUNT_KEY_DIGITS, ACCOUNT_KEY_DIGITS});
}

bool is_stranger_name(struct span name)
{
    return has_gamertag_before(name, 0);
}

bool is_same_account(struct span one, struct span other)
{
    return is_account_name(one) && is_account_name(other) &&
           memcmp(one.data + one.size - ACCOUNT_KEY_DIGITS,
                  other.data + other.size - ACCOUNT_KEY_DIGITS, ACCOUNT_KEY_DIGITS) == 0;
}

struct span shown_gamertag(struct span name)
{
    if (is_account_name(name)) return (struct span){name.data, name.size - ACCOUNT_KEY_DIGITS - 1};
    return (struct span){name.data, name.size - is_stranger_name(name)};
}

struct span owners_gamertag(struct span name)
{
    struct span shown = shown_gamertag(name);
    size_t space = is_stranger_name(name) ? span_find(shown, span_of(" (")) : SIZE_MAX;
    if (space != SIZE_MAX) shown.size = space;
    return shown;
}
