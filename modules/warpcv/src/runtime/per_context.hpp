// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "runtime/context.hpp"

#include <map>
#include <memory>
#include <mutex>

namespace cv::warpcv::detail {

/// Returns the current context's State, and constructs it from the Caller at first use. State must
/// have a member `context`, by which the states that a device reset has invalidated are dropped.
template <class State>
std::shared_ptr<State> stateOfCurrentContext(const Caller& caller)
{
    // These are never destroyed, because static objects may still make calls.
    static auto* const mutex = new std::mutex;
    static auto* const states = new std::map<unsigned long long, std::shared_ptr<State>>;
    // A state lasts as long as its context, whose ID is never used again.
    static thread_local std::pair<unsigned long long, const std::shared_ptr<State>*> latest{};
    if (latest.second != nullptr && latest.first == contextIdOrNone(caller))
        return *latest.second;
    // If there is no driver, this throws a clearer error than loading libcuda would.
    currentDevice(caller);
    const std::lock_guard lock(*mutex);
    if (const auto found = states->find(contextIdOrNone(caller)); found != states->end()) {
        latest = {found->first, &found->second};
        return found->second;
    }
    makeContextCurrent(caller);
    const unsigned long long id = contextId(caller);
    if (const auto found = states->find(id); found != states->end())
        return found->second;
    for (auto old = states->begin(); old != states->end();)
        old = old->second->context.exists() ? std::next(old) : states->erase(old);
    return states->emplace(id, std::make_shared<State>(caller)).first->second;
}

} // namespace cv::warpcv::detail
