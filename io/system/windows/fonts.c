/* DirectWrite is loaded when first needed, since most games never ask it for a font. */
#undef NOGDI /* Its headers name the types of GDI. */
#define COBJMACROS

#include "io/system/fonts.h"

#include "io/system/windows/win32.h"

#include <dwrite_2.h>
#include <stdlib.h>

/* No import library has these. */
static const GUID factory_id = {
    0x0439fc60, 0xca44, 0x4994, {0x8d, 0xee, 0x3a, 0x9a, 0xf7, 0xb7, 0x32, 0xec}};
static const GUID local_loader_id = {
    0xb2d9f3ec, 0xc9fe, 0x4a11, {0xa2, 0xec, 0xd8, 0x62, 0x08, 0xf7, 0xc0, 0xa2}};

struct system_fonts {
    IDWriteFactory2 *factory;
    IDWriteFontCollection *collection;
    IDWriteFontFallback *fallback;
};

static void release(void *object)
{
    if (object) IUnknown_Release((IUnknown *)object);
}

struct system_fonts *system_fonts_open(void)
{
    HMODULE library = LoadLibraryExW(L"dwrite.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    FARPROC found = library ? GetProcAddress(library, "DWriteCreateFactory") : NULL;
    struct system_fonts *fonts = found ? calloc(1, sizeof *fonts) : NULL;
    if (!fonts) return NULL;
    __typeof__(DWriteCreateFactory) *create = NULL;
    memcpy(&create, &found, sizeof create);
    if (SUCCEEDED(create(DWRITE_FACTORY_TYPE_SHARED, &factory_id, (IUnknown **)&fonts->factory)) &&
        SUCCEEDED(IDWriteFactory2_GetSystemFontCollection(fonts->factory, &fonts->collection, 0)) &&
        SUCCEEDED(IDWriteFactory2_GetSystemFontFallback(fonts->factory, &fonts->fallback)))
        return fonts;
    system_fonts_close(fonts);
    return NULL;
}

void system_fonts_close(struct system_fonts *fonts)
{
    if (!fonts) return;
    release(fonts->fallback);
    release(fonts->collection);
    release(fonts->factory);
    free(fonts);
}

/* DirectWrite reads a text through an object. This one has one code point, and lasts for a call. */
struct text_source {
    IDWriteTextAnalysisSource object;
    WCHAR units[2];
    UINT32 count;
    const WCHAR *language;
};

static HRESULT STDMETHODCALLTYPE query_interface(IDWriteTextAnalysisSource *object, REFIID id,
                                                 void **other)
{
    (void)object;
    (void)id;
    *other = NULL;
    return E_NOINTERFACE;
}

static ULONG STDMETHODCALLTYPE count_references(IDWriteTextAnalysisSource *object)
{
    (void)object;
    return 1;
}

static HRESULT STDMETHODCALLTYPE get_text_at(IDWriteTextAnalysisSource *object, UINT32 position,
                                             const WCHAR **text, UINT32 *count)
{
    const struct text_source *source = (const struct text_source *)object;
    *text = position < source->count ? source->units + position : NULL;
    *count = *text ? source->count - position : 0;
    return S_OK;
}

static HRESULT STDMETHODCALLTYPE get_text_before(IDWriteTextAnalysisSource *object, UINT32 position,
                                                 const WCHAR **text, UINT32 *count)
{
    const struct text_source *source = (const struct text_source *)object;
    *text = position > 0 && position <= source->count ? source->units : NULL;
    *count = *text ? position : 0;
    return S_OK;
}

static DWRITE_READING_DIRECTION STDMETHODCALLTYPE get_direction(IDWriteTextAnalysisSource *object)
{
    (void)object;
    return DWRITE_READING_DIRECTION_LEFT_TO_RIGHT;
}

static HRESULT STDMETHODCALLTYPE get_language(IDWriteTextAnalysisSource *object, UINT32 position,
                                              UINT32 *count, const WCHAR **language)
{
    const struct text_source *source = (const struct text_source *)object;
    *count = source->count - position;
    *language = source->language;
    return S_OK;
}

static HRESULT STDMETHODCALLTYPE get_substitution(IDWriteTextAnalysisSource *object,
                                                  UINT32 position, UINT32 *count,
                                                  IDWriteNumberSubstitution **substitution)
{
    *count = ((const struct text_source *)object)->count - position;
    *substitution = NULL;
    return S_OK;
}

static IDWriteFont *map_point(const struct system_fonts *fonts, struct font_query query)
{
    static IDWriteTextAnalysisSourceVtbl methods = {
        .QueryInterface = query_interface,
        .AddRef = count_references,
        .Release = count_references,
        .GetTextAtPosition = get_text_at,
        .GetTextBeforePosition = get_text_before,
        .GetParagraphReadingDirection = get_direction,
        .GetLocaleName = get_language,
        .GetNumberSubstitution = get_substitution,
    };
    wchar_t *language = utf16_of(span_of(query.language));
    if (!language) return NULL;
    struct text_source source = {{&methods}, {(WCHAR)query.point}, 1, language};
    if (query.point > UINT16_MAX) {
        source.units[0] = (WCHAR)(0xd800 + ((query.point - 0x10000) >> 10));
        source.units[source.count++] = (WCHAR)(0xdc00 + (query.point & 0x3ff));
    }
    IDWriteFont *font = NULL;
    UINT32 mapped = 0;
    FLOAT scale = 1;
    HRESULT result = IDWriteFontFallback_MapCharacters(
        fonts->fallback, &source.object, 0, source.count, fonts->collection,
        query.is_colored ? L"Segoe UI Emoji" : L"Segoe UI",
        query.is_bold ? DWRITE_FONT_WEIGHT_SEMI_BOLD : DWRITE_FONT_WEIGHT_NORMAL,
        DWRITE_FONT_STYLE_NORMAL, DWRITE_FONT_STRETCH_NORMAL, &mapped, &font, &scale);
    free(language);
    return SUCCEEDED(result) ? font : NULL;
}

static bool find_path(IDWriteFontFile *file, struct path *path)
{
    const void *key = NULL;
    UINT32 key_size = 0;
    IDWriteFontFileLoader *loader = NULL;
    IDWriteLocalFontFileLoader *local = NULL;
    struct wide_path wide;
    bool is_found = SUCCEEDED(IDWriteFontFile_GetReferenceKey(file, &key, &key_size)) &&
                    SUCCEEDED(IDWriteFontFile_GetLoader(file, &loader)) &&
                    SUCCEEDED(IDWriteFontFileLoader_QueryInterface(loader, &local_loader_id,
                                                                   (void **)&local)) &&
                    SUCCEEDED(IDWriteLocalFontFileLoader_GetFilePathFromKey(
                        local, key, key_size, wide.text, PATH_SIZE)) &&
                    path_narrow(wide.text, path) == 0;
    release(local);
    release(loader);
    return is_found;
}

bool system_fonts_find(struct system_fonts *fonts, struct font_query query, struct font_file *file)
{
    IDWriteFont *font = map_point(fonts, query);
    IDWriteFontFace *face = NULL;
    IDWriteFontFile *source = NULL;
    UINT32 count = 1;
    bool is_found = font && SUCCEEDED(IDWriteFont_CreateFontFace(font, &face)) &&
                    SUCCEEDED(IDWriteFontFace_GetFiles(face, &count, &source)) &&
                    find_path(source, &file->path);
    if (is_found) file->index = IDWriteFontFace_GetIndex(face);
    release(source);
    release(face);
    release(font);
    return is_found;
}
