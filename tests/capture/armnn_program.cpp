// armnn_program BACKEND_FOLDER: runs a small network on the real Arm NN, which connects to the
// profiling server at its fixed address. It leaves switching the timeline on to the server.
#include <armnn/ArmNN.hpp>

#include <array>
#include <chrono>
#include <thread>

static armnn::INetworkPtr make_network()
{
    armnn::INetworkPtr network = armnn::INetwork::Create();
    armnn::ActivationDescriptor relu;
    relu.m_Function = armnn::ActivationFunction::ReLu;
    const std::array<armnn::IConnectableLayer *, 4> layers = {
        network->AddInputLayer(0, "pixels"),
        network->AddActivationLayer(relu, "rectifier"),
        network->AddSoftmaxLayer(armnn::SoftmaxDescriptor(), "classifier"),
        network->AddOutputLayer(0, "scores"),
    };
    for (size_t i = 0; i + 1 < layers.size(); i++) {
        layers[i]->GetOutputSlot(0).Connect(layers[i + 1]->GetInputSlot(0));
        layers[i]->GetOutputSlot(0).SetTensorInfo(
            armnn::TensorInfo({1, 64}, armnn::DataType::Float32));
    }
    return network;
}

// Arm NN answers the server and takes samples on threads of its own, which cannot be waited for.
static void let_profiling_catch_up()
{
    std::this_thread::sleep_for(std::chrono::milliseconds(700));
}

// NOLINTNEXTLINE(bugprone-exception-escape): an exception should fail the test
int main(int, char **argv)
{
    armnn::IRuntime::CreationOptions options;
    options.m_DynamicBackendsPath = argv[1];
    options.m_ProfilingOptions.m_EnableProfiling = true;
    armnn::IRuntimePtr runtime = armnn::IRuntime::Create(options);
    let_profiling_catch_up();

    armnn::NetworkId id = 0;
    runtime->LoadNetwork(
        id, armnn::Optimize(*make_network(), {armnn::Compute::CpuRef}, runtime->GetDeviceSpec()));
    std::array<float, 64> input = {1, -2, 3};
    std::array<float, 64> output = {};
    for (int i = 0; i < 5; i++) {
        runtime->EnqueueWorkload(
            id, {{0, armnn::ConstTensor(runtime->GetInputTensorInfo(id, 0), input.data())}},
            {{0, armnn::Tensor(runtime->GetOutputTensorInfo(id, 0), output.data())}});
        // Arm NN throws if inferences fill its 15 buffers before its sender wakes up.
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    let_profiling_catch_up();
    return output[2] > output[0] ? 0 : 1;
}
