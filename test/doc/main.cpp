// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// Runs the code of one page of the manual. The build appends the pages to this file.

#include "names.hpp"

#include <functional>
#include <iostream>
#include <map>
#include <string>

namespace manual {

std::map<std::string, std::function<void()>> pages;

template<class Page>
bool add(const char *name)
{
    return pages.emplace(name, [] { Page().run(); }).second;
}

} // namespace manual

int main(int argc, char **argv)
{
    if (argc != 2 || manual::pages.count(argv[1]) == 0) {
        std::cerr << "usage: doc_tests PAGE\n";
        return 2;
    }
    manual::pages[argv[1]]();
}
