# Copy cycles-bake into this directory first.
hello: hello.c gen/cycles.h
	$(CC) -Igen $(CFLAGS) $(LDFLAGS) -o $@ hello.c

gen/cycles.h:
	sh cycles-bake --output=gen CC="$(CC)" CFLAGS="$(CFLAGS)"

clean:
	rm -rf hello gen
