/* Says which members of an achievement have no effect, and what their author may have meant. */
#include "events/util/near_miss.h"
#include "io/files/characters.h"
#include "io/files/title/entry.h"

/* Other services' lists use these names. They are in lower case, and have no separators. */
static const struct {
    const char *member;
    const char *other_names;
} synonyms[] = {
    {"key", "apiname"},
    {"name", "displayname title label unlockeddisplayname"},
    {"description", "desc text detail details unlockeddescription achieveddescription"},
    {"howToEarn", "hint howto lockeddescription unachieveddescription"},
    {"picture", "icon iconurl iconpath iconfile icongray icongrey unlockedicon lockedicon image "
                "imageurl imagepath img badge picturepath"},
    {"score", "points gamerscore xp"},
    {"hidden", "secret issecret ishidden hide spoiler"},
    {"display", "visible isvisible displaybeforeearned"},
    {"stat", "statname progress progressstat"},
    {"threshold", "goal target maxval maxprogress"},
    {"formerKeys", "oldkey oldkeys previouskey previouskeys aliases renamedfrom"},
    {"translations", "languages locales localization localizations localisations i18n"},
};

static bool is_among(struct span name, const char *other_names)
{
    char plain[32];
    size_t size = 0;
    for (size_t i = 0; i < name.size && size < sizeof plain; i++) {
        if (!is_one_of(name.data[i], "_- ")) plain[size++] = ascii_lower(name.data[i]);
    }
    struct splitter each = splitter_of(span_of(other_names), " ");
    for (struct span other; split_next(&each, &other);) {
        if (span_equal(other, (struct span){plain, size})) return true;
    }
    return false;
}

/* Returns whether the name is the word with two neighbouring letters swapped. */
static bool is_transposed(struct span name, const char *word)
{
    if (name.size != strlen(word)) return false;
    size_t at = 0;
    while (at + 2 < name.size && name.data[at] == word[at])
        at++;
    return name.data[at] == word[at + 1] && name.data[at + 1] == word[at] &&
           memcmp(name.data + at + 2, word + at + 2, name.size - at - 2) == 0;
}

/* Returns the known member that a name plainly stands for, or NULL. */
static const char *find_meant(const struct vocabulary *known, const struct json *object,
                              struct span name)
{
    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        if (is_known_member(known, span_of(synonyms[i].member)) &&
            is_among(name, synonyms[i].other_names))
            return synonyms[i].member;
    }
    for (uint32_t i = 0; i < known->count; i++) {
        const char *word = known->words[i];
        if (strcmp(word, "stat") == 0) continue; /* "state" and "start" are words of their own. */
        bool is_slip = is_near_miss(span_of(word), name) || is_transposed(name, word);
        if (is_slip && !json_member(object, word)) return word;
    }
    return NULL;
}

void entry_remark_on_unread(const struct title_entry *entry, struct vocabulary known,
                            struct vocabulary elsewhere)
{
    for (const struct json *member = json_first(entry->object); member;
         member = json_next(member)) {
        struct span name = json_name(member);
        if (is_known_member(&known, name) || is_one_of(name.data[0], "_$/")) continue;
        const char *meant = find_meant(&known, entry->object, name);
        if (is_known_member(&elsewhere, name))
            entry_object(entry, "%s is not read in a translation; it belongs to the achievement",
                         json_quote(name).text);
        else if (meant)
            entry_object(entry, "%s is not read; use \"%s\", or put _ before a member of your own",
                         json_quote(name).text, meant);
        else
            remarks_add(&entry->files->ignored, entry->key, "%s: %s is ignored", entry->path,
                        json_quote(name).text);
    }
}
