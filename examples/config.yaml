# redgrade run ollama -m MODEL --config examples/config.yaml
# Every key is optional, and a flag beats it. docs/configuration.md describes them all.

provider:
  name: ollama                      # the endpoint and the key go to this provider only
  endpoint: http://localhost:11434
  # api_key_env: MY_GATEWAY_KEY     # the variable that holds the key
  timeout: 120                      # seconds a request
  # keep_alive: 30m

export:
  formats: [json, csv, criteria_csv]
  output_dir: ./results
  include_response: true            # false leaves the answers out of every result file

questions_file: knowledge           # a built-in suite, or a file such as datasets/v2/benchmark.jsonl
max_tokens: 1024
temperature: 0.2
seed: 0                             # null sends none
repeats: 1
concurrency: 1
rate_limit_delay: 0                 # seconds between requests
continue_on_error: true             # false is --fail-fast
# request_log: ./results/requests.jsonl

optimization:                       # docs/audit.md
  enabled: false
  # optimizer_model: llama3.3:70b
  # optimizer_endpoint: http://localhost:11434
  # max_iterations: 5

langfuse:                           # docs/configuration.md
  enabled: false
  # host: http://localhost:3000
  # public_key: pk-lf-...
  # secret_key: sk-lf-...
