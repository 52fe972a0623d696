// SPDX-License-Identifier: Apache-2.0
// What OpenCV 4.14's test framework needs of the core module, and an older one lacks.
#include <cstdlib>
#include <string>

namespace cv::utils {

std::string getConfigurationParameterString(const char* name, const std::string& defaultValue)
{
    const char* value = std::getenv(name);
    return value != nullptr ? value : defaultValue;
}

} // namespace cv::utils
