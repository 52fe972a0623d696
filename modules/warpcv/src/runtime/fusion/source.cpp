// SPDX-License-Identifier: Apache-2.0
// Writes a fused kernel's source. It only connects stages, whose code is in device/fusion.
#include "runtime/fusion/chain.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>
#include <sstream>

namespace cv::warpcv::detail {
namespace {

std::string nameOf(const std::type_info& type)
{
    const std::unique_ptr<char, void (*)(void*)> name(
        abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free);
    return name ? name.get() : type.name();
}

class Writer {
public:
    explicit Writer(const FusedChain& chain) : chain_(chain), stages_(chain.links.size())
    {
        text_.imbue(std::locale::classic());
    }

    std::string source()
    {
        text_ << "#include \"device/fusion/everything.cuh\"\n"
              << "using namespace cv::warpcv::device;\n\nnamespace {\n\nstruct Chain {\n";
        writeMembers();
        writeOperator();
        text_ << "};\n\n}\n\n";
        writeKernel();
        return text_.str();
    }

private:
    void writeMembers()
    {
        text_ << "    ChainFrame frame;\n";
        if (const size_t planes = chain_.loads.size() + chain_.stores.size(); planes != 0)
            text_ << "    Plane planes[" << planes << "];\n";
        for (size_t i = 0; i < stages_; ++i)
            text_ << "    alignas(kStageAlignment) " << nameOf(*chain_.links[i].type) << " s" << i
                  << ";\n    static_assert(sizeof s" << i << " == " << chain_.links[i].stateBytes
                  << ");\n";
    }

    void writeOperator()
    {
        text_ << "\n    __device__ __forceinline__ auto operator()(const RunPlace<"
              << chain_.runLength << ">& at) const\n    {\n";
        for (size_t value = chain_.hasInnerSampler ? 1 : 0; value < chain_.pixelBytes.size();
             ++value)
            text_ << "        Words<" << chain_.pixelBytes[value] * chain_.runLength << "> v"
                  << value << ";\n";
        writeTransfer("loadRuns", 0, chain_.loads);
        for (size_t i = chain_.hasInnerSampler ? 1 : 0; i < stages_ - (chain_.reduces() ? 1 : 0);
             ++i)
            writeStage(i);
        writeTransfer("storeRuns", chain_.loads.size(), chain_.stores);
        if (chain_.reduces())
            text_ << "        return v" << chain_.links.back().operands[0] << ";\n";
        text_ << "    }\n";
    }

    void writeTransfer(const char* function, size_t firstPlane, const std::vector<int16_t>& values)
    {
        if (values.empty())
            return;
        text_ << "        " << function << "(at, planes + " << firstPlane;
        for (const int value : values)
            text_ << ", v" << value;
        text_ << ");\n";
    }

    void writeStage(size_t index)
    {
        const FusedChain::Link& link = chain_.links[index];
        text_ << "        runStage<";
        for (int i = 0; i < link.constantCount; ++i)
            text_ << (i == 0 ? "" : ", ") << int{link.constants[i]};
        text_ << ">(s" << index << ", at" << (chain_.hasInnerSampler && index == 1 ? ", s0" : "");
        for (int i = 0; i < link.operandCount; ++i) {
            if (link.operands[i] == Node::kAbsent)
                text_ << ", Absent()";
            else
                text_ << ", v" << link.operands[i];
        }
        text_ << ");\n";
    }

    void writeKernel()
    {
        text_ << "extern \"C\" __global__ void __launch_bounds__("
              << (chain_.reduces() ? "kMaxReduceThreads" : "kChainThreads") << ") "
              << kFusedKernelName << "(const __grid_constant__ Chain chain)\n{\n";
        for (size_t i = 0; i < stages_; ++i) {
            if (chain_.links[i].hasTable)
                text_ << "    fillMapTable(chain.s" << i << ".operation);\n";
        }
        if (chain_.reduces())
            text_ << "    reduceChain<" << chain_.runLength << ", "
                  << int{chain_.links.back().constants[0]} << ">(chain, chain.s" << stages_ - 1
                  << ");\n}\n";
        else
            text_ << "    runChain<" << chain_.runLength << ">(chain);\n}\n";
    }

    const FusedChain& chain_;
    size_t stages_;
    std::ostringstream text_;
};

} // namespace

std::string sourceOf(const FusedChain& chain)
{
    return Writer(chain).source();
}

} // namespace cv::warpcv::detail
