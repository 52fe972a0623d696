// SPDX-License-Identifier: Apache-2.0
#include "documentation.hpp"

#include <map>

namespace cv::warpcv::python {

const char* documentationOf(const std::string& name)
{
    static const std::map<std::string_view, const char*> comments = {
#include "docstrings.inc"
    };
    const auto found = comments.find(name);
    return found != comments.end() ? found->second : "";
}

const char* documentationOf(nanobind::handle scope, const char* name)
{
    if (!scope.is_type())
        return documentationOf(name);
    return documentationOf(std::string(nanobind::str(scope.attr("__name__")).c_str()) + "." + name);
}

} // namespace cv::warpcv::python
