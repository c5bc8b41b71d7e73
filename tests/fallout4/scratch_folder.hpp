#pragma once

#include "store/fixtures.hpp"

namespace cwo::test {

struct ScratchFolder : store::ScratchFolder {
    store::Path write(const store::Path& name, std::string_view bytes) const {
        store::replace_private_file(path() / name, bytes);
        return path() / name;
    }

    std::string read(const store::Path& name) const { return store::content_of(path() / name); }
};

}  // namespace cwo::test
