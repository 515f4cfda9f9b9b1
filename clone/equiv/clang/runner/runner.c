// The runner calls one instrumented function on batches of requests (see session.go).
// It knows no types: it lays out blocks of bytes, and reports the memory afterwards.
//
// The first process only forks workers, so whatever ends a worker costs one request.
// A worker serves one request, or batch after batch if all the function's state is in its own
// globals and heap, which are put back after each.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

typedef long long word;
void *__asan_region_is_poisoned(void *, size_t), *__asan_get_report_address(void);
void __asan_poison_memory_region(const volatile void *, size_t);
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t), void (*)(const volatile void *));

#pragma clang attribute push(__attribute__((no_sanitize("address"))), apply_to = function)

// In the order of the endings in outcome.go.
enum { FINISHED, UNDEFINED, BAD_ADDRESS, SIGNALLED, EXITED, STEPS, TIME, MEMORY, STACK, OUTPUT };
enum { KEEP = 1, TRACE = 2 };
enum { PADDED = -2 };
enum { HEAP_REGION = -1, GLOBAL_REGION = -2 };
enum { MAX_HEAP = 256 << 20, MAX_LIVE = 1 << 16, MAX_STACK = 4 << 20, MAX_PRINTED = 1 << 20, MAX_ANSWER = 64 << 20 };
enum { MAX_BATCH = 64 << 20, TICKS = 4, NULL_PAGE = 4096 };

// An answer counts once whole has passed it. Each request in the batch follows its length in words.
static struct {
	word next, length, used, whole, closed, ending, detail, batch[MAX_BATCH];
	char answers[MAX_ANSWER];
} *shared;
static struct global { char *at; word size; char *initial; } *globals;
static struct live { char *at; word size, block; } live[MAX_LIVE];
static struct site { word seen, equal; double below, above, left, right; } *sites;
static word *touched, ntouched, nglobals, nlive, heap, given, steps, budget, avoid, tracing;
static word timeout_ms, reusable, prints, follows;
static int from, to, seeded, running, tracking;
static volatile int ticks;
static char *stack_top;
static jmp_buf back;
static void (*entry)(char **);

// What memory holds before the function sets it.
_Alignas(16) char bddup_fill[16];

const char *__asan_default_options(void) {
	return "detect_leaks=0:symbolize=0:malloc_context_size=0:quarantine_size_mb=1:allocator_may_return_null=1:"
	       "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0:detect_odr_violation=0:"
	       "fast_unwind_on_fatal=1:detect_stack_use_after_return=0:verify_asan_link_order=0";
}

static _Noreturn void die(word ending, word detail) {
	shared->ending = ending, shared->detail = detail;
	_exit(1);
}

static _Noreturn void stop(word ending, word detail) {
	if (!running) die(ending, detail);
	shared->ending = ending, shared->detail = detail;
	_longjmp(back, 1);
}

// invalid ends a call for an access. One through a null pointer would crash any program.
static void invalid(const void *at, void (*end)(word, word)) {
	(size_t)at < NULL_PAGE ? end(SIGNALLED, SIGSEGV) : end(BAD_ADDRESS, 0);
}

void __asan_on_error(void) { invalid(__asan_get_report_address(), die); }
// The linker sends most invalid accesses here, which saves a report and a new worker.
#define REPORT(size) \
	void __wrap___asan_report_load##size(void *at) { invalid(at, stop); } \
	void __wrap___asan_report_store##size(void *at) { invalid(at, stop); }
REPORT(1) REPORT(2) REPORT(4) REPORT(8)
void bddup_undefined(int kind) { stop(UNDEFINED, kind); }
void bddup_exit(int code) { stop(EXITED, code); }
void bddup__exit(int code) { stop(EXITED, code); }
void bddup__Exit(int code) { stop(EXITED, code); }
void bddup_abort(void) { stop(SIGNALLED, SIGABRT); }
void bddup___assert_fail(void) { stop(SIGNALLED, SIGABRT); }

static void on_signal(int number, siginfo_t *info, void *context) {
	(void)context;
	if (number == SIGPROF && (!running || ++ticks <= TICKS)) return;
	if (number == SIGPROF || number == SIGALRM) die(TIME, 0);
	if (number == SIGXFSZ) die(OUTPUT, 0);
	if (number == SIGSEGV && (size_t)info->si_addr < NULL_PAGE) die(SIGNALLED, number);
	if (number == SIGSEGV && (size_t)(stack_top - (char *)info->si_addr) < 1ull << 34) die(STACK, 0);
	die(SIGNALLED, number);
}

static struct site *touch(int id) {
	struct site *s = &sites[id];
	if (!s->seen) *s = (struct site){1, 0, __builtin_inf(), __builtin_inf(), 0, 0}, touched[ntouched++] = id;
	return s;
}

void bddup_step(int id) {
	if (!running) return;
	if (!sites[id].seen) touch(id);
	if (++steps > budget) stop(STEPS, budget);
	if (stack_top - (char *)__builtin_frame_address(0) > MAX_STACK) stop(STACK, 0);
}

// bddup_fork returns the way to go, which a mutant changes.
int bddup_fork(int holds, int yes, int no) {
	if ((holds ? yes : no) == avoid) holds = !holds;
	bddup_step(holds ? yes : no);
	return holds;
}

void bddup_compare(int id, double left, double right) {
	if (!tracing) return;
	struct site *s = touch(id);
	double gap = __builtin_fabs(left - right);
	if (left == right) s->equal = 1;
	else if (gap < s->below && gap < s->above) s->left = left, s->right = right;
	if (left < right && gap < s->below) s->below = gap;
	if (left > right && gap < s->above) s->above = gap;
}

static void on_malloc(const volatile void *at, size_t size) {
	if (!tracking) return;
	if (nlive == MAX_LIVE || (heap += size) > MAX_HEAP) die(MEMORY, 0);
	live[nlive++] = (struct live){(char *)at, size, HEAP_REGION};
}

static struct live *find(const volatile void *at) {
	for (word i = nlive - 1; i >= 0; i--)
		if (live[i].at == at) return &live[i];
	return 0;
}

static void on_free(const volatile void *at) {
	struct live *l = tracking ? find(at) : 0;
	if (l) heap -= l->size, *l = live[--nlive];
}

// Filling memory is work, and counts as such.
static void claim(size_t size) {
	if (size > MAX_HEAP) stop(MEMORY, 0);
	if (running && (steps += size / 64) > budget) stop(STEPS, budget);
}

void *bddup_realloc(void *old, size_t size) {
	claim(size);
	struct live *l = old ? find(old) : 0;
	size_t had = l ? (size_t)l->size : old ? size : 0;
	char *at = realloc(old, size);
	if (at && size > had) memset(at + had, bddup_fill[0], size - had);
	return at;
}

void *bddup_malloc(size_t size) { return bddup_realloc(0, size); }

void *bddup_calloc(size_t count, size_t size) {
	claim(size && count > MAX_HEAP / size ? MAX_HEAP + 1 : count * size);
	return calloc(count, size);
}

// valid stops at the first byte that is not. The sanitizer would first look at all, and lengths are often huge.
static void *valid(const void *at, size_t size) {
	enum { PIECE = 1024 };
	if ((size_t)at < NULL_PAGE && size) stop(SIGNALLED, SIGSEGV);
	for (size_t done = 0; done < size; done += PIECE)
		if (__asan_region_is_poisoned((char *)at + done, size - done < PIECE ? size - done : PIECE)) stop(BAD_ADDRESS, 0);
	return (void *)at;
}

void *bddup_memcpy(void *a, const void *b, size_t n) { return memcpy(valid(a, n), valid(b, n), n); }
void *bddup_memmove(void *a, const void *b, size_t n) { return memmove(valid(a, n), valid(b, n), n); }
void *bddup_memset(void *a, int c, size_t n) { return memset(valid(a, n), c, n); }
int bddup_memcmp(const void *a, const void *b, size_t n) { return memcmp(valid(a, n), valid(b, n), n); }
char *bddup_strncpy(char *a, const char *b, size_t n) { return strncpy(valid(a, n), b, n); }

static char *reserve(word size) {
	char *at = shared->answers + shared->used;
	if (size > MAX_ANSWER - 64 - shared->used) die(MEMORY, 0);
	shared->used += (size + 7) & ~7;
	return at;
}

static word *put(word w) {
	word *at = (word *)reserve(8);
	*at = w;
	return at;
}

static void put_bytes(const void *at, word size) { put(size), memcpy(reserve(size), at, size); }
static void put_region(word kind, char *at, word size) { put(kind), put((word)at), put_bytes(at, size); }

static void put_printed(FILE *stream, int fd, int wanted) {
	word size = 0;
	if (prints) fflush(stream), size = lseek(fd, 0, SEEK_CUR);
	if (wanted && (put(size), size) && pread(fd, reserve(size), size, 0) != size) die(OUTPUT, 0);
	if (size) lseek(fd, 0, SEEK_SET);
}

static void send(void) {
	for (word done = 0, n; done < shared->used; done += n)
		if ((n = write(to, shared->answers + done, shared->used - done)) <= 0) shared->closed = 1, _exit(2);
	shared->used = shared->whole = 0;
}

static void receive(void *at, word size) {
	for (word done = 0, n; done < size; done += n)
		if ((n = read(from, (char *)at + done, size - done)) <= 0) shared->closed = 1, _exit(0);
}

// tick starts the clock by which a call that takes more than TICKS of them is ended.
static void tick(void) {
	word us = timeout_ms * 1000 / TICKS;
	struct timeval every = {us / 1000000, us % 1000000};
	setitimer(ITIMER_PROF, &(struct itimerval){every, every}, 0);
}

static void report(void) {
	if (shared->ending == FINISHED && follows && heap > given + MAX_PRINTED) shared->ending = OUTPUT;
	int finished = shared->ending == FINISHED;
	put(shared->ending), put(shared->detail), put(steps), put(ntouched);
	for (word i = 0; i < ntouched; i++) {
		struct site *s = &sites[touched[i]];
		put(touched[i]);
		if (tracing) memcpy(reserve(sizeof *s - 8), &s->equal, sizeof *s - 8);
		s->seen = 0;
	}
	put_printed(stdout, 1, finished), put_printed(stderr, 2, finished);
	if (!finished) return;
	word *count = put(0);
	for (word i = 0; i < nlive; i++)
		if (follows || live[i].block != HEAP_REGION) put_region(live[i].block, live[i].at, live[i].size), ++*count;
	for (struct global *g = globals; g < globals + nglobals; g++)
		if (g->initial && memcmp(g->at, g->initial, g->size)) put_region(GLOBAL_REGION, g->at, g->size), ++*count;
}

// serve answers a request, and returns its flags.
static word serve(word *r) {
	word flags = *r++, fill = *r++, limit = *r++, avoided = *r++, nblocks = *r++;
	char **blocks = malloc(nblocks * sizeof *blocks);
	memset(bddup_fill, fill, sizeof bddup_fill);
	for (word i = 0; i < nlive; i++) live[i].block = HEAP_REGION;
	tracking = 1;
	for (word i = 0; i < nblocks; i++) {
		word global = *r++, size = *r++;
		if (global >= 0) blocks[i] = globals[global].at;
		else {
			// C libraries read strings a word at a time. The rest of the last word is there, but is not set.
			word padding = global == PADDED ? -size & 7 : 0;
			blocks[i] = malloc(size + padding);
			memset(blocks[i] + size, fill, padding);
			live[nlive - 1] = (struct live){blocks[i], size, i}, heap -= padding;
		}
		memcpy(blocks[i], r, size);
		r += (size + 7) / 8;
	}
	for (word n = *r++; n > 0; n--, r += 4) memcpy(blocks[r[0]] + r[1], &(char *){blocks[r[2]] + r[3]}, sizeof *blocks);

	steps = ntouched = errno = 0, given = heap, budget = limit, avoid = avoided, tracing = flags & TRACE;
	shared->ending = EXITED, shared->detail = 0;
	ticks = 0;
	if (!reusable) alarm(10 + timeout_ms / 100); // a call that blocks uses no CPU time
	if (!_setjmp(back)) {
		running = 1;
		entry(blocks);
		shared->ending = FINISHED;
	}
	running = tracking = 0;
	if (!reusable) alarm(0);
	report();
	free(blocks);
	return flags;
}

static void restore(void) {
	while (nlive) free(live[--nlive].at);
	heap = 0;
	if (seeded) srand(1);
	for (struct global *g = globals; g < globals + nglobals; g++)
		if (g->initial) memcpy(g->at, g->initial, g->size);
}

static _Noreturn void work(void) {
	if (prints) lseek(1, 0, SEEK_SET), lseek(2, 0, SEEK_SET);
	tick();
	for (;;) {
		if (shared->next == shared->length) {
			send();
			receive(&shared->length, sizeof(word));
			if (shared->length > MAX_BATCH) shared->closed = 1, _exit(2);
			receive(shared->batch, shared->length * sizeof(word));
			shared->next = 0;
		}
		word *request = shared->batch + shared->next;
		word flags = serve(request + 1);
		if (!(flags & KEEP) && reusable) restore();
		shared->next += 1 + *request, shared->whole = shared->used;
		if (shared->used > 1 << 20) send();
		if (!(flags & KEEP) && !reusable) shared->ending = FINISHED, shared->detail = -1, _exit(0);
	}
}

static void confine(void) {
	static char signal_stack[1 << 16], buffer[1 << 12];
	from = dup(0), to = dup(1);
	dup2(open("/dev/null", O_RDONLY), 0);
	for (int fd = 1; fd <= 2; fd++) {
		char name[] = "printed-XXXXXX";
		if (dup2(mkstemp(name), fd) < 0) perror("mkstemp"), _exit(2);
		unlink(name);
	}
	setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){MAX_PRINTED, MAX_PRINTED});
	setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
	sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, 0);
	int flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
	int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGPROF, SIGALRM, SIGXFSZ};
	for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
		sigaction(numbers[i], &(struct sigaction){.sa_sigaction = on_signal, .sa_flags = flags}, 0);
}

static int refuse(const char *why) {
	shared->used = 0;
	put_bytes(why, strlen(why)), send();
	return 0;
}

// The arguments are the library, its entry, five numbers, and then names, each after a letter:
// x for one that the C library must have, c for a constant and w for a writable global.
int main(int argc, char **argv) {
	stack_top = __builtin_frame_address(0);
	shared = mmap(0, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON | MAP_NORESERVE, -1, 0);
	if (argc < 8 || shared == MAP_FAILED) return 2;
	timeout_ms = atoll(argv[3]), reusable = atoll(argv[4]), prints = atoll(argv[5]), follows = atoll(argv[6]);
	sites = calloc(atoll(argv[7]), sizeof *sites), touched = calloc(atoll(argv[7]), sizeof *touched);
	globals = calloc(argc, sizeof *globals);
	confine();

	alarm(60); // loading runs the file's constructors
	void *library = dlopen(argv[1], RTLD_LAZY);
	if (!library || !(entry = (void (*)(char **))dlsym(library, argv[2]))) return refuse(dlerror());
	alarm(0), fflush(stdout);
	put(0);
	for (char **name = argv + 8; *name; name++) {
		struct global *found = dlsym(**name == 'x' ? RTLD_DEFAULT : library, *name + 1), *g = &globals[nglobals];
		if (!found) return refuse(*name + 1);
		seeded |= **name == 'x' && strstr(*name, "rand");
		if (**name == 'x') continue;
		if (found->size > MAX_ANSWER / 2 - shared->used) return refuse("!");
		g->at = found->at, g->size = found->size, nglobals++;
		if (**name == 'w') g->initial = memcpy(malloc(g->size), g->at, g->size);
		put_region(GLOBAL_REGION, g->at, g->size);
	}
	__sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
	__asan_poison_memory_region(0, NULL_PAGE); // a signal would cost the worker

	for (;;) {
		shared->ending = EXITED, shared->detail = 0;
		pid_t worker = fork();
		int status;
		if (!worker) work();
		if (worker < 0 || waitpid(worker, &status, 0) < 0) return 2;
		if (shared->closed) return 0;
		if (!status && shared->ending == FINISHED && shared->detail == -1) continue;
		if (shared->next >= shared->length) return 2;
		if (WIFSIGNALED(status)) shared->ending = SIGNALLED, shared->detail = WTERMSIG(status);
		if (shared->ending == FINISHED) shared->ending = BAD_ADDRESS;
		shared->used = shared->whole;
		put(shared->ending), put(shared->detail), put(-1), put(0);
		shared->next += 1 + shared->batch[shared->next], shared->whole = shared->used;
	}
}

#pragma clang attribute pop
