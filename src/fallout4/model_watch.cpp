#include "fallout4/model_watch.hpp"

namespace cwo::fallout4 {

void ModelWatch::observe(const void* model, Duration now) {
    if (model == nullptr) {
        if (settled_) waiting_since_ = now;
        settled_ = false;
    } else if (model != model_ || (!settled_ && now - waiting_since_ >= rebuild_lag)) {
        ++builds_;
        settled_ = true;
    }
    model_ = model;
}

void ModelWatch::expect_rebuild(Duration now) {
    settled_ = false;
    waiting_since_ = now;
}

}  // namespace cwo::fallout4
