// spdlog's out-of-line functions, compiled once instead of in every file.
#include <spdlog/async.h>
#include <spdlog/async_logger-inl.h>
#include <spdlog/common-inl.h>
#include <spdlog/details/backtracer-inl.h>
#include <spdlog/details/file_helper-inl.h>
#include <spdlog/details/log_msg-inl.h>
#include <spdlog/details/log_msg_buffer-inl.h>
#include <spdlog/details/null_mutex.h>
#include <spdlog/details/os-inl.h>
#include <spdlog/details/periodic_worker-inl.h>
#include <spdlog/details/registry-inl.h>
#include <spdlog/details/thread_pool-inl.h>
#include <spdlog/logger-inl.h>
#include <spdlog/pattern_formatter-inl.h>
#include <spdlog/sinks/base_sink-inl.h>
#include <spdlog/sinks/basic_file_sink-inl.h>
#include <spdlog/sinks/rotating_file_sink-inl.h>
#include <spdlog/sinks/sink-inl.h>
#include <spdlog/sinks/stdout_color_sinks-inl.h>
#include <spdlog/sinks/stdout_sinks-inl.h>
#include <spdlog/sinks/wincolor_sink-inl.h>
#include <spdlog/spdlog-inl.h>

#include <mutex>

namespace spdlog {

template class details::mpmc_blocking_queue<details::async_msg>;
template class sinks::base_sink<std::mutex>;
template class sinks::base_sink<details::null_mutex>;
template class sinks::basic_file_sink<std::mutex>;
template class sinks::rotating_file_sink<std::mutex>;
template class sinks::stdout_sink_base<details::console_mutex>;
template class sinks::stdout_sink<details::console_mutex>;
template class sinks::stderr_sink<details::console_mutex>;
template class sinks::wincolor_sink<details::console_mutex>;
template class sinks::wincolor_stdout_sink<details::console_mutex>;
template class sinks::wincolor_stderr_sink<details::console_mutex>;

template std::shared_ptr<logger> stderr_color_mt<synchronous_factory>(const std::string&, color_mode);
template std::shared_ptr<logger> stderr_color_mt<async_factory_nonblock>(const std::string&, color_mode);

}  // namespace spdlog
