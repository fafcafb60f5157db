#include <cstdlib>
#include <spikecube/core/random.hpp>
#include <spikecube/io/numbers.hpp>

#include "io/scratch.hpp"

TEST_CASE("Numbers are the same however the table was saved") {
    const support::scratch dir;
    const sc::series expected{{1.5F, 3, 5}, {-2, 4.25F, 6}};
    for (const char* content :
         {"1.5,-2\n3,4.25\n5,6\n", "1,5;-2\r\n3;4,25\r\n5;6", "  1.5  -2\n  3 4.25 \n5 6\n",
          "\"1,5\",-2\n3,\"4,25\"\n5,6\n", "1.5,-2,\n\n3,4.25,\n,,\n5,6,\n",
          "Trial 1\nC3,C4\nuV,uV\n1.5,-2\n3,4.25\n5,6\n", "# at 128 Hz\n1.5 -2\n3 4.25\n5 6\n",
          ",0,1\n0,1.5,-2\n1,3,4.25\n2,5,6\n", ",C3,C4\n0,1.5,-2\n1,3,4.25\n2,5,6\n",
          "Time (s),C3,C4\n0,1.5,-2\n0.1,3,4.25\n0.2,5,6\n"}) {
        INFO(content);
        CHECK(support::distance(sc::io::read_numbers(dir.file(content)).values, expected) == 0);
    }
}

TEST_CASE("A header names the columns and a title does not") {
    const support::scratch dir;
    for (const char* content :
         {"Trial one\n,C3,C4\n0,1,2\n", "# C3 C4\n1 2\n", "C3,C4\nuV,uV\n1,2"})
        CHECK(sc::io::read_numbers(dir.file(content)).names == support::words{"C3", "C4"});
    CHECK(sc::io::read_numbers(dir.file("Trial one\n1,2\n3,4\n")).names.empty());
}

TEST_CASE("A first row that counts from zero is dropped only if it must be a header") {
    const support::scratch dir;
    const auto rows = [&](const char* content) {
        return sc::io::read_numbers(dir.file(content)).values.cols();
    };
    CHECK(rows("0,1,2,3\n.5,.5,.5,.5\n") == 1);
    CHECK(rows("0,1\n1,0\n") == 2);
    CHECK(rows("0.0,1\n0.1,0.99\n") == 2);
    CHECK_REFUSED(rows("0,1\n0.1,0.99\n"), "may be a header or data");
    CHECK_REFUSED(rows("0,1,2,3\n4,5,6,7\n"), "may be a header or data");
}

TEST_CASE("A bad number is refused with its place and never taken for a title") {
    const support::scratch dir;
    const auto read = [&](const char* content) { return sc::io::read_numbers(dir.file(content)); };
    CHECK_REFUSED(read("1,x\n3,4\n"), "data.csv, line 1, column 2: 'x' is not a number");
    CHECK_REFUSED(read("NA,NA\n3,4\n"), "line 1, column 1: 'NA' is not a number");
    CHECK_REFUSED(read("1.000,5;2.000,5\n3;4\n"), "line 1, column 1: '1.000,5' is not a number");
    CHECK_REFUSED(read("1,2\n\n3,NaN\n"), "line 3, column 2: 'NaN' is not finite");
    CHECK_REFUSED(read("1,2\n3,1e39\n"), "too large for a float");
    CHECK_REFUSED(read("a,b\n1,\n3,\n"), "line 2, column 2: a value is missing");
    CHECK_REFUSED(read("1,2\n3,4\n5\n"), "line 3 should have 2 columns");
    CHECK_REFUSED(read("a b\n1 5 6\n2 7 8\n"), "one value more than the header");
    CHECK_REFUSED(read("a,b\n"), "no rows of numbers");
    CHECK_REFUSED(read(""), "no rows of numbers");
}

TEST_CASE("Later rows are checked as closely as the first") {
    const support::scratch dir;
    const auto read = [&](const char* content) { return sc::io::read_numbers(dir.file(content)); };
    CHECK_REFUSED(read("1;2\n3;4\n5.5;6\n7,5;8\n"), "but '5.5' on line 3 has a point");
    CHECK_REFUSED(read("1.5,2\r\n3,4\r\n5,6,7\r\n"), "line 3 should have 2 columns");
    CHECK_REFUSED(read("1.5,2\n3,4\n5,6x\n"), "line 3, column 2: '6x' is not a number");
    CHECK_REFUSED(read("1.5,2\n3,4\n5,\n6\n"), "line 3, column 2: a value is missing");
    CHECK_REFUSED(read("1.5 2\n3 4\n5 6 7\n"), "line 3 should have 2 columns");
    CHECK_REFUSED(read("1.5,2\n3,4\n-inf,6\n"), "line 3, column 1: '-inf' is not finite");
}

TEST_CASE("Numbers of any length and form are rounded as strtod rounds them") {
    sc::generator random(1);
    std::string content = "0.5\n";
    sc::list<float> expected{0.5F};
    for (int k = 0; k < 5000; ++k) {
        std::string number = k % 2 == 0 ? "-" : "";
        const auto add_digits = [&](sc::index count) {
            while (count-- > 0) number += static_cast<char>('0' + random.below(10));
        };
        add_digits(1 + random.below(12));
        if (k % 5 != 0) number += '.';
        add_digits(random.below(14));
        if (k % 7 == 0) number += sc::text('e', random.below(20) - 10);
        content += number + '\n';
        expected.push_back(static_cast<float>(std::strtod(number.c_str(), nullptr)));
    }
    const auto values = sc::io::read_numbers(support::scratch().file(content)).values;
    CHECK(sc::list<float>(values.data(), values.data() + values.size()) == expected);
}
