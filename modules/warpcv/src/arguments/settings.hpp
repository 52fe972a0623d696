// SPDX-License-Identifier: Apache-2.0
// Helpers for algorithm objects whose interfaces have a setter and a getter for every setting.
#pragma once

#include "runtime/call.hpp"

#include <opencv2/warpcv/setting_macros.hpp>

/// Defines the setter and getter of a member of `settings_`. Values are checked where they are
/// used, since one setting may be valid only once another has changed.
#define WARPCV_SETTING(Name, member)                                                               \
    WARPCV_STORED_SETTING(decltype(settings_.member), Name, settings_.member)

namespace cv::warpcv::detail {

/// Implements write() and read() with cv::cuda's keys. `Settings::kName` names the object, and
/// `Settings::forEach(visit)` calls `visit(key, member)` for each setting.
template <class Interface, class Settings>
class Storable : public Interface {
public:
    explicit Storable(const Settings& settings) : settings_(settings) {}

    void write(FileStorage& storage) const override
    {
        this->writeFormat(storage);
        storage << "name" << Settings::kName;
        Settings(settings_).forEach([&](const char* key, auto& value) { storage << key << value; });
    }

    void read(const FileNode& node) override
    {
        const Caller caller("warpcv::Algorithm::read");
        if (!node.isMap() || node["name"].string() != Settings::kName)
            caller.fail(Error::StsParseError,
                        cv::format("the node does not hold the settings of a %s", Settings::kName));
        Settings stored = settings_;
        stored.forEach([&](const char* key, auto& value) {
            const FileNode entry = node[key];
            if (entry.isInt() || entry.isReal())
                entry >> value;
            else if (!entry.empty())
                caller.fail(Error::StsParseError, cv::format("%s is not a number", key));
        });
        settings_ = stored;
    }

protected:
    Settings settings_;
};

} // namespace cv::warpcv::detail
