/* Stand-ins for functions of Microsoft's C library, in C and C++. It includes no more than
   stdio.h and stdarg.h, so that it takes few names away from the program. */
#include <stdarg.h>
#include <stdio.h>

#define JUDGE_MOST_TARGETS 24
#define JUDGE_EIGHT(t, i) t[i], t[i + 1], t[i + 2], t[i + 3], t[i + 4], t[i + 5], t[i + 6], t[i + 7]
#define JUDGE_TARGETS(t) JUDGE_EIGHT(t, 0), JUDGE_EIGHT(t, 8), JUDGE_EIGHT(t, 16)

/* Gathers where scanf is to store, without the size that follows each %c, %s and %[. */
static inline void judge_targets(const char *format, va_list arguments, void **targets) {
    int count = 0;
    while (count < JUDGE_MOST_TARGETS && (format = __builtin_strchr(format, '%'))) {
        int is_stored = *++format != '*';
        format += __builtin_strspn(format, "*0123456789hlLjzt");
        char kind = *format;
        if (!kind) return;
        format++;
        if (kind == '[') {
            format += *format == '^';
            format += *format == ']';
            format += __builtin_strcspn(format, "]");
        }
        if (kind == '%' || !is_stored) continue;
        targets[count++] = va_arg(arguments, void *);
        if (kind == 'c' || kind == 's' || kind == '[') (void)va_arg(arguments, unsigned);
    }
}

#define JUDGE_SCAN(function, from)             \
    void *targets[JUDGE_MOST_TARGETS] = {0};   \
    va_list arguments;                         \
    va_start(arguments, format);               \
    judge_targets(format, arguments, targets); \
    va_end(arguments);                         \
    return function(from, format, JUDGE_TARGETS(targets));

static inline int judge_scanf_s(const char *format, ...) { JUDGE_SCAN(fscanf, stdin) }
static inline int judge_fscanf_s(FILE *file, const char *format, ...) { JUDGE_SCAN(fscanf, file) }
static inline int judge_sscanf_s(const char *text, const char *format, ...) { JUDGE_SCAN(sscanf, text) }

static inline int judge_fopen_s(FILE **file, const char *name, const char *mode) {
    return !(*file = fopen(name, mode));
}

static inline int judge_freopen_s(FILE **file, const char *name, const char *mode, FILE *stream) {
    return !(*file = freopen(name, mode, stream));
}

static inline int judge_sprintf_s(char *to, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(to, size, format, arguments);
    va_end(arguments);
    return length;
}

static inline int judge_strcpy_s(char *to, size_t size, const char *from) {
    size_t needed = __builtin_strlen(from) + 1;
    if (needed > size) __builtin_abort();
    __builtin_memmove(to, from, needed);
    return 0;
}

static inline int judge_strcat_s(char *to, size_t size, const char *from) {
    size_t used = __builtin_strlen(to);
    return judge_strcpy_s(to + used, size - used, from);
}

static inline char *judge_gets_s(char *to, size_t size) {
    size_t length = 0;
    int next = getchar();
    if (next == EOF) return 0;
    for (; next != EOF && next != '\n'; next = getchar()) {
        if (length + 1 >= size) __builtin_abort();
        to[length++] = (char)next;
    }
    to[length] = 0;
    return to;
}

static inline char *judge_gets(char *to) { return judge_gets_s(to, (size_t)-1); }

/* It only keeps the console window open, so it must take nothing from the input. */
static inline int judge_getch(void) { return '\r'; }

static inline char *judge_strrev(char *text) {
    for (size_t left = 0, right = __builtin_strlen(text); left + 1 < right; left++, right--) {
        char kept = text[left];
        text[left] = text[right - 1];
        text[right - 1] = kept;
    }
    return text;
}

static inline char *judge_itoa(int value, char *to, int base) {
    int is_negative = value < 0 && base == 10;
    unsigned rest = is_negative ? -(unsigned)value : (unsigned)value;
    char *end = to;
    do *end++ = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
    while (rest /= base);
    if (is_negative) *end++ = '-';
    *end = 0;
    return judge_strrev(to);
}

#ifdef __cplusplus
/* In C++, an array tells its own size. */
template <size_t N> int judge_strcpy_s(char (&to)[N], const char *from) { return judge_strcpy_s(to, N, from); }
template <size_t N> int judge_strcat_s(char (&to)[N], const char *from) { return judge_strcat_s(to, N, from); }
template <size_t N> char *judge_gets_s(char (&to)[N]) { return judge_gets_s(to, N); }
template <size_t N, class... Values> int judge_sprintf_s(char (&to)[N], const char *format, Values... values) {
    return snprintf(to, N, format, values...);
}
#endif
