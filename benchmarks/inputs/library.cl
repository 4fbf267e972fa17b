int scramble(int x) { return x * 69069 + 1; }
