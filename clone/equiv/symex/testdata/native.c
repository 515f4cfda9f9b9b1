/* Each case is long NAME(int, double, char *), and has no undefined behaviour that the executor would miss. */
#define CASE(name) long name(int n, double x, char *s)

static long bits(double x) { long b; memcpy(&b, &x, 8); return x != x ? -1 : b; }

CASE(integers) {
	unsigned u = n;
	signed char c = n;
	unsigned short h = n >> 3;
	_Bool b = n & 4;
	unsigned long r = u * 2654435761u + (u >> 7) + (u << 5) + c + h + b;
	if (n % 7 == -3) r ^= n / 7;
	if (u / 13 == 900) r += u % 11;
	if (n > 100 && n < 200) r -= n * n - abs(150 - n);
	if (n < 0 && n > -30) r |= 1L << -n;
	return r + __builtin_popcount(u) + ~(unsigned long)n;
}

CASE(floats) {
	float f = x, g = n;
	double y = x * 0.1 + n / 3.0 - f * g / 7.f;
	if (isnan(x)) return 1;
	if (isinf(x)) return 2 + !!signbit(x);
	if (x > 1e3 && x < 1e6) return (int)x + (unsigned)(x / 3) + (long)floor(-x) + (long)round(x);
	if (x > 2) return bits(ldexp(frexp(x, &n), 3)) ^ n ^ bits(modf(x, &y)) ^ bits(y);
	if (x <= -2.5) return bits(sqrt(-x) + fmod(x, 3) + copysign(f, 1) + sqrtf(fabsf(f)));
	return bits(x != 0 ? y : -x) ^ bits((unsigned long)n);
}

struct small { float a, b; };
struct mixed { double d; char c; short h; };
struct large { long v[4]; const char *name; };
struct flags { unsigned a : 3; int b : 5; };
union pun { unsigned u; unsigned char b[4]; };
static struct small swapped(struct small p) { struct small q = {p.b, p.a}; return q; }
static struct mixed mix(int n, double x) { struct mixed m; m.d = x; m.c = n; m.h = n >> 8; return m; }
static struct large bumped(struct large l) { l.v[2]++; l.name++; return l; }

CASE(structs) {
	struct small p = swapped((struct small){n, 2});
	struct mixed m = mix(n, x);
	struct large l = {{1, 2, n}, "name"}, k = bumped(l);
	struct flags f;
	union pun u = {n};
	f.a = n;
	f.b = n >> 3;
	u.b[1] ^= 0x55;
	if (f.b == -7 && f.a == 5) return u.u;
	return bits(p.b) ^ bits(m.d) ^ (m.c + m.h + k.v[2] + l.v[2] + *k.name + f.a + f.b + u.b[1]);
}

static const char *const names[] = {"zero", "o\\ne", "t\"wo\n"};
static int primes[] = {2, 3, 5, 7, 11, 13, 17, 19}, *third = &primes[2];
static const struct { char c; int v[2]; } rows[3] = {{'a', {1, 2}}, {'b', {3}}, {'c', {5, 6}}};

CASE(memory) {
	unsigned u = n;
	int a[8] = {0}, sum = 0, *heap = calloc(4, sizeof *heap);
	short sized[u % 3 + 1];
	a[u % 8] = primes[u / 8 % 8];
	heap[u >> 30] = rows[u / 64 % 3].v[u & 1];
	heap = realloc(heap, 32);
	memset(sized, 1, sizeof sized);
	memmove(a + 1, a, 12);
	for (int *p = a + 7; p >= a; p--) sum = sum * 3 + *p + (p - a);
	if (a[5] == 13) sum += heap[2];
	sum += heap[0];
	free(heap);
	return sum + *third + names[u % 3][1] + sized[0] + sizeof sized;
}

static int twice(int n) { return 2 * n; }
static int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

CASE(control) {
	int (*pick[])(int) = {twice, fib}, r = 0, a[] = {5, n & 15, 9};
	switch (n) {
	case 1: r++;
	case -70000: r += 2; break;
	case 3 ... 6: return pick[n & 1](n);
	default: if (n > 9 || s[0] == 'q') goto end;
	}
	do r += 5; while (r < 12 && x > 1);
end:
	qsort(a, 3, sizeof *a, ascending);
	return r * 1000 + a[0] * 100 + a[1];
}

static int sign(int n) { return (n > 0) - (n < 0); }

CASE(strings) {
	char buffer[24], *copy = strdup(s), *at = strchr(s, 'b'), *last = strrchr(s, 'b');
	long r = strlen(s) + 8 * sign(strcmp(s, "abc")) + 32 * sign(strncmp(s, "ab", 2)) + 128 * strspn(s, "ab") + 1024 * strcspn(s, "c");
	strncat(strcat(strcpy(buffer, "<"), copy), "yz", 1);
	free(copy);
	strncpy(buffer + 12, s, 8);
	return r + (at ? (at - s + 1 + 8 * (last - s)) << 14 : 0) + (strstr(buffer, "cy") ? 1 << 24 : 0) + buffer[19] + !memcmp(buffer, "<a", 2);
}

CASE(characters) {
	unsigned char c = s[0];
	long r = !isalpha(c) + 2 * !isdigit(c) + 4 * !isspace(c) + 8 * !ispunct(c) + 16 * !(isxdigit)(c) + 32 * !(iscntrl)(c);
	if (isupper(c) || islower(c) || ispunct(c) || !isprint(c)) return r + 64 * (toupper(s[0]) + 2 * tolower(c));
	return r + 64L * atoi(s);
}

CASE(printing) {
	char buffer[12];
	printf("%d|%5u|%-4x|%03ld|%c|%.2s|%4s|%%|%hhd|%*d|", n, n, n, (long)n, 'a' + (n & 7), s, s, n, 3, 7);
	if (x > 1 && x < 1000) fprintf(stdout, "%f %.2e %g", x, x, x);
	putchar('!');
	fputs(s, stdout);
	puts("");
	return snprintf(buffer, 4, "%d", n % 3 * 4000) + buffer[1];
}
