struct Shape {
    virtual ~Shape() {
    }
    virtual unsigned area() const = 0;
    virtual unsigned twice() const {
        return 2 * area();
    }
    virtual void grow() {
    }
};
struct Named {
    virtual unsigned id() const {
        return 7;
    }
    unsigned pad = 1;
};
struct Sq : Shape {
    unsigned s;
    Sq(unsigned s) : s(s) {
    }
    unsigned area() const override {
        return s * s;
    }
    void grow() override {
        s++;
    }
};
struct Re : Named, Shape {
    unsigned w, h;
    Re(unsigned w, unsigned h) : w(w), h(h) {
    }
    unsigned area() const override {
        return w * h;
    }
    unsigned id() const override {
        return w;
    }
};
struct Guard {
    unsigned *p;
    ~Guard() {
        *p += 100;
    }
};
__attribute__((noinline)) unsigned use(Shape &s) {
    s.grow();
    return s.twice();
}
__attribute__((noinline)) unsigned idof(const Named &s) {
    if (s.pad == 9)
        throw 3;
    return s.id();
}
extern "C" void test(unsigned *out, unsigned *in) {
    Sq a(in[2]);
    Re b(in[3], in[4]);
    Guard g{out};
    Shape *all[] = {&a, &b};
    for (int i = 0; i < 2; i++)
        out[i] = use(*all[(i + in[0]) & 1]);
    out[2] = idof(b);
    auto l = [&](unsigned x) { return x + in[1]; };
    out[3] = l(4);
}
// EXPECT: 140 32 4 6 0 0 0 0 0 0 0 0
