#include "service/wire/codes.h"

#include "io/digest.h"
#include "io/system.h"

#include <sodium.h>

static const char alphabet[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

static struct id hash_code(const struct pepper *pepper, const char *digits, uint32_t size)
{
    struct id hash = {0};
    uint8_t bytes[sizeof hash.digits / 2];
    size_t pepper_size = size == LINK_CODE_SIZE ? sizeof pepper->bytes : 0;
    crypto_generichash(bytes, sizeof bytes, (const uint8_t *)digits, size, pepper->bytes,
                       pepper_size);
    hex_encode(bytes, sizeof bytes, hash.digits);
    return hash;
}

void code_draw(const struct pepper *pepper, uint32_t size, struct secret *code)
{
    random_bytes(code->digits, size);
    for (uint32_t i = 0; i < size; i++)
        code->digits[i] = alphabet[(uint8_t)code->digits[i] % 32];
    code->hash = hash_code(pepper, code->digits, size);
}

/* Returns the character of the alphabet that was meant, or NUL. */
static char meant_by(char typed)
{
    char lower = ascii_lower(typed);
    if (lower == 'o') return '0';
    if (lower == 'i' || lower == 'l') return '1';
    const char *it = alphabet;
    while (*it && ascii_lower(*it) != lower)
        it++;
    return *it;
}

uint32_t code_read(const struct pepper *pepper, struct span typed, struct id *hash)
{
    char digits[RECOVERY_CODE_SIZE];
    uint32_t size = 0;
    typed = span_trim(typed);
    for (size_t i = 0; i < typed.size; i++) {
        if (typed.data[i] == '-' || typed.data[i] == ' ') continue;
        if (size == sizeof digits || !meant_by(typed.data[i])) return 0;
        digits[size++] = meant_by(typed.data[i]);
    }
    if (size != LINK_CODE_SIZE && size != RECOVERY_CODE_SIZE) return 0;
    *hash = hash_code(pepper, digits, size);
    memory_wipe(digits, sizeof digits);
    return size;
}
