// SPDX-License-Identifier: Apache-2.0
#include "first_calls.hpp"

#include "dropin/instances.hpp"

#include <opencv2/warpcv.hpp>
#include <unistd.h>

#include <cstdio>
#include <memory>
#include <set>

namespace perf {
namespace {

std::map<std::string, Instance> firstCalls()
{
    const std::set<std::string> chosen{
        "add",       "calcSum", "cvtColor_BGR2RGB", "resize_linear_x0.6", "warpAffine_linear",
        "gaussian_5"};
    std::map<std::string, Instance> calls;
    const auto add = [&](const DropinCase& work, const char* side) {
        calls.emplace("first/first/" + work.name + "/" + side,
                      Instance{work, CV_8UC3, {1920, 1080}});
    };
    for (const auto& cases : {arithmCases(), warpingCases(), colorCases(), filtersCases()}) {
        for (const DropinCase& work : cases) {
            if (work.isHeadline() && chosen.count(work.name) != 0) {
                add(work, "warpcv");
                add({work.family, work.name, {}, work.stock, {}, work.extra}, "stock");
            }
        }
    }
    const auto blob = [](Operands& in, cv::cuda::Stream& stream) {
        cv::warpcv::blobFromImageWithParams(in.src, in.dst, cv::warpcv::presets::ultralyticsYolo(),
                                            stream);
    };
    add({"", "blobFromImage", {}, blob, {}}, "warpcv");
    return calls;
}

double inNewProcess(const std::string& name)
{
    const std::string command =
        cv::format("/proc/%d/exe %s %s", getpid(), kFirstCallFlag, name.c_str());
    const std::unique_ptr<FILE, int (*)(FILE*)> output(popen(command.c_str(), "r"), pclose);
    double microseconds = 0;
    if (!output || std::fscanf(output.get(), "%lf", &microseconds) != 1)
        throw std::runtime_error("could not run " + command);
    return microseconds;
}

} // namespace

void registerFirstCallBenchmarks()
{
    for (const auto& call : firstCalls()) {
        registerMeasurement(call.first, [name = call.first](benchmark::State& state) {
            while (state.KeepRunning())
                state.SetIterationTime(inNewProcess(name) * 1e-6);
        });
    }
}

void printFirstCall(const std::string& name)
{
    const Instance instance = firstCalls().at(name);
    Operands images = instance.inputs();
    cv::cuda::Stream stream;
    check(cudaDeviceSynchronize());
    std::printf("%f\n", elapsedMicroseconds([&] {
                    instance.work.warpcv(images, stream);
                    stream.waitForCompletion();
                }));
}

} // namespace perf
