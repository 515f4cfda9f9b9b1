package clang

// What the C library's functions mean for a run.
var (
	// stateless ones keep nothing between calls, but for memory that they allocate.
	stateless = words(`llvm\..*|(a?(sin|cos|tan)h?|atan2|exp(2|10|m1)?|log(2|10|1p|b)?|pow|sqrt|cbrt|hypot|ceil|` +
		`floor|l{0,2}(round|rint)|nearbyint|trunc|f(abs|mod|min|max|ma|dim)|modf|(fr|ld)exp|scalbn|copysign|` +
		`remainder|nextafter|erfc?|tgamma)[fl]?|l{0,2}(abs|div)|ato(i|ll?|f)|strto(u?ll?|d|f)|` +
		`mem(cpy|move|set|cmp|r?chr)|strn?(len|cpy|cat|cmp|casecmp|dup)|str(r?chr|str|c?spn|pbrk|tok_r|sep)|bzero|` +
		`qsort|bsearch|v?sn?printf|(__isoc\d+_)?sscanf|__ctype_\w+_loc|__errno_location|free|` + ctypeNames + `|` +
		`__(isnan|isinf|finite|fpclassify|signbit)[fl]?|str(casestr|nlen|coll)|stpn?cpy|mem(mem|pcpy|ccpy)|` +
		`wmem[a-z]+|wcs(n?(len|cpy|cat|cmp|casecmp)|r?chr|str|c?spn|pbrk|dup)|(is|to)w[a-z]+|(hton|ntoh)[ls]|fnmatch|` +
		`__asan_handle_no_return|` + replacedNames)
	errno     = words(`__errno_location|__error`)
	asserting = words(`__assert_(fail|rtn)`)
	// seeded ones keep only the state of rand, which the runner puts back.
	seeded = words(`s?rand(om)?`)
	// matching ones test a text in a way that no probe sees.
	matching = words(`regexec|fnmatch|(__isoc\d+_)?sscanf|str(n?(case)?cmp|(case)?str|pbrk|r?chr)|mem(cmp|mem|chr)`)
	// parsing ones read a number from a text.
	parsing = words(`ato(i|ll?|f)|(__isoc\d+_)?(strto(u?ll?|d|f)|sscanf)`)
	// reading ones do not write through their arguments.
	reading = words(`str(n?len|n?(case)?cmp|str|c?spn|r?chr|pbrk)|mem(cmp|chr)|printf|puts`)
	// printing ones keep nothing but what they print.
	printing = words(`v?f?printf|f?put(s|c|char)|fwrite|fflush|std(out|err)`)
	// outside ones take input that is no argument, or leave output that is not compared.
	outside = words(`stdin|(__isoc\d+_)?v?f?scanf|f?get(s|c|char|line|delim|env|p?pid|random|timeofday)|getche?|` +
		`f(d|re)?open(64)?|fread|tmpfile|open(at|dir|64)?|creat|p?read|[lf]?stat(64)?|access|remove|rename|unlink|` +
		`mkdir|rmdir|ch(dir|mod|own)|truncate|(sym)?link|mko?stemp|time|clock(_gettime)?|u?sleep|nanosleep|pause|` +
		`alarm|system|popen|v?fork|exec[lv]p?e?|posix_spawnp?|kill|syscall|dlopen|socket|connect|bind|accept|` +
		`(send|recv)(to|from|msg)?|getaddrinfo|gethostbyname|pthread_create|thrd_create|atexit`)
	// replaced ones are called in the runner's version.
	replaced = words(replacedNames)
)

const (
	replacedNames = `(m|c|re)alloc|mem(cpy|move|set|cmp)|strncpy|_?exit|_Exit|abort|__assert_fail`
	ctypeNames    = `is(al(num|pha)|blank|cntrl|x?digit|graph|lower|print|punct|space|upper)|to(lower|upper)`
)
