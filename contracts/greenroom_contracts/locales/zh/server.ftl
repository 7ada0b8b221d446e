## Shared

paragraph = { JOIN($sentences, by: "") }
labelled = { $label }：{ $text }
list = { JOIN($items, by: "、") }
clauses = { JOIN($items, by: "；") }
and_more = 另有 { $count } 项
role =
    { $role ->
        [owner] 所有者
        [admin] 管理员
        [editor] 编辑
        [agent] 客服
        [staff] 成员
        [visitor] 访客
        [operator] 运维人员
       *[other] { $role }
    }
assistant_name = 智能客服

## Values that are refused

invalid_fields = { JOIN($errors, by: "；") }
invalid_value =
    { $kind ->
        [missing] 必须填写
        [extra] 没有这个字段
        [string] 必须是文本
        [bytes] 必须是文件
        [int] 必须是整数
        [float] 必须是数字
        [finite] 必须是有限的数字
        [bool] 只能是 true 或 false
        [json] 不是有效的 JSON
        [list] 必须是列表
        [dict] 必须是包含字段的对象
        [model] 必须是包含字段的对象
        [date] 必须是日期，例如 2026-03-25
        [datetime] 必须是时间，例如 2026-03-25T09:30:00Z
       *[other] 这个值无效
    }
invalid_size =
    { $kind ->
        [string_too_short]
            { $limit ->
                [1] 不能为空
               *[other] 至少需要 { $limit } 个字符
            }
        [string_too_long] 不能超过 { $limit } 个字符
        [too_short] 至少需要 { $limit } 项
        [too_long] 不能超过 { $limit } 项
        [bytes_too_long] 不能超过 { $limit } 字节
        [greater_than] 必须大于 { $limit }
        [greater_than_equal] 不能小于 { $limit }
        [less_than] 必须小于 { $limit }
        [less_than_equal] 不能大于 { $limit }
       *[other] 超出了限值 { $limit }
    }
invalid_format =
    { $format ->
        [id] 不能包含空格或斜杠
        [not_blank] 不能为空
        [no_nul] 不能包含 NUL 字符
        [url] 必须是以 http:// 或 https:// 开头的网址，且不含空格
        [email] 必须是邮箱地址，例如 ann@shop.example
        [domain] 必须是域名，例如 shop.example，不含 @ 或 *
        [clock_time] 必须是 24 小时制的时间，例如 09:30
        [month] 必须是月份，例如 2026-03
        [language] 必须是语言代码，例如 zh 或 en
        [policy_key] 只能包含字母、数字、_ 和 -，最多 64 个字符
        [action_name] 只能包含小写字母、数字和 _，以字母开头，最多 64 个字符
       *[other] 格式不正确
    }
invalid_choice = 只能是 { JOIN($choices, by: "、", last: " 或 ") }
not_one_of = “{ $value }”不是可选的值（{ JOIN($choices, by: "、") }）
name_taken = 名称“{ $name }”已被使用
not_a_time_zone = “{ $name }”不是 IANA 时区名称，例如 Asia/Shanghai
refunds_need_url = 启用退款需要填写商店的退款接口地址
refunds_need_policies = 退款需要限额和期限。请先添加政策数字 { JOIN($keys, by: " 和 ") }，或改用已有的政策数字。
cap_needs_price = 设置费用上限前，请先添加模型价格（`prices`）
not_a_site = “{ $address }”不是网站地址，例如 https://shop.example
misplaced_wildcard = “{ $address }”中的 * 只能代表子域名，例如 https://*.shop.example
not_a_plain_number = “{ $value }”不是纯数字（例如 1500 或 4.90），单位请填在“单位”（`unit`）中
too_many_turns = 一个场景最多 { $limit } 轮，这个场景有 { $count } 轮
decline_takes_no_phrase = 期望拒答的测试不能指定回复须包含的文字
scenario_needs_check = 场景里没有任何检查，无法保存：请至少在一轮中添加检查
scenario_is_empty = 场景至少需要一轮对话，或者为模拟顾客填写目标（`goal`）
scenario_needs_goal = `manner` 和 `at_end` 用于模拟顾客，需要先填写目标（`goal`）
scenario_needs_end = 请在 `at_end` 中写明模拟顾客结束时必须成立的情况
batch_takes_no_ids = next_batch 会自行挑选回答测试，不能同时指定 ids 或其他类型
file_or_url = 文件和网址必须提供一个，且只能提供一个

## Requests

edit_conflict =
    在你打开之后，有人{ $change ->
        [saved] 修改
       *[deleted] 删除
    }了{ edited_thing }，因此本次操作未生效。
edited_thing =
    { $kind ->
        [entry] 文章“{ $name }”
        [skill] 技能“{ $name }”
        [policy] 政策数字“{ $name }”
        [profile] 助手形象
        [settings] 设置
        [webhook] 这个 Webhook
       *[other] 这个{ test_kind }
    }
not_a_cursor = 这不是此列表中某一页的 `next`
secret_key_missing = 运维人员设置 GREENROOM_SECRET_KEY 之后，才能保存或读取凭据。
secret_key_changed = 已保存的凭据是用另一个 GREENROOM_SECRET_KEY 加密的。请重新输入，或请运维人员恢复原来的密钥。
reply_lost = 使用此 Idempotency-Key 的第一次请求已生效，但它的响应已丢失。
differs_from_path = 与路径中的值不一致
belongs_in_body = 此接口从请求体读取字段，不读取查询参数
given_twice = 重复提供了多次
no_revisions = 此接口没有可比较的修订号
not_an_etag = 必须是一个 ETag，例如 "3"
not_a_file = 必须是带文件名的文件，例如 curl -F { $field }=@FILE
send_multipart = 请以 multipart/form-data 发送，文件放在 `{ $field }` 字段中。
body_too_large = 发送的内容不能超过 { $limit }。
body_not_json = 请求体不是 UTF-8 编码的 JSON：{ $cause }。
body_not_an_object = 请求体必须是 JSON 对象。
multipart_unreadable = 无法读取 multipart 请求体（{ $cause }）。
no_route = 接口 { $path } 不存在，全部接口见 /openapi.json。
method_not_allowed = { $path } 不支持 { $method }。
body_broke_off = 请求体传输中断。
gateway_stopped = 网关在收到响应之前停止了。
idempotency_key_reused = 此 Idempotency-Key 已用于另一个请求。
request_in_progress = 使用此 Idempotency-Key 的第一次请求仍在处理中。
no_widget_language = 聊天窗口没有这种语言的文案。
no_file = 文件 /{ $name } 不存在。
pages_not_built = 控制台和聊天窗口尚未构建，请运行 `make install`。
origin_not_http = 聊天窗口只能用在通过 HTTP 提供的页面中，不能用在本地文件或沙箱框架中。
origin_not_allowed = { $origin } 无权嵌入此聊天窗口，请在设置中把它加入允许的来源。
rate_limited =
    同一地址每分钟最多发送 { $limit } { $what ->
        [messages] 条消息
       *[requests] 个请求
    }，请稍后再试。
too_many_streams = 每位访客最多同时保持 { $limit } 个事件流。
guessable_key = 使用聊天窗口密钥时，它必须无法被猜到，例如随机的 UUID

## Keys and accounts

role_too_low = 此操作需要“{ $needed }”角色，而你的角色是“{ $held }”。
not_signed_in = 你尚未登录。
send_a_key = 请在请求头 `Authorization: Bearer KEY` 中提供密钥。
cross_site = 只有 Greenroom 自己的页面才能使用登录会话。如果前面有代理，它必须转发 Host 请求头。
unknown_key = 此密钥不存在，或已被吊销。
no_api_key = API 密钥 { $id } 不存在。
last_owner_key = 这是工作区最后一个所有者密钥，请先再创建一个。
sso_not_set = 此工作区没有启用单点登录。
sso_needs_public_url = 单点登录需要知道大家访问 Greenroom 的地址。请运维人员设置 GREENROOM_PUBLIC_URL。
sso_needs_https = 身份提供方必须使用 HTTPS，而 { $url } 没有。
sso_other_issuer = { $issuer } 上的身份提供方自称 { $found }。请填写你们自己组织或租户的签发方地址。
sso_not_a_provider = { $url } 的响应不像 OpenID Connect 身份提供方。请检查签发方地址。
sso_status = 身份提供方对 { $url } 返回了状态码 { $status }。
sso_wrong_client = 身份提供方不接受这个客户端 ID 或密钥。所有者可以在设置中更正。
sso_bad_token = 身份提供方的 ID 令牌未通过验证（{ $cause }）。
sso_denied = { $provider } 没有让你登录：{ $cause }
sso_start_again = 这次登录已过期、已用过，或是在另一个浏览器标签页发起的。请重新开始。
sso_unverified = { $provider } 没有确认此账号的邮箱。请先在那里验证邮箱，或联系 { $provider } 的管理员。
sso_not_connected = { $email } 已是成员，但尚未关联这个 { $provider } 账号。请用密码登录后在个人菜单中关联，或向所有者索取密码链接。
sso_other_address = 你在身份提供方登录的是 { $email }，与此成员或邀请的邮箱不符。
sso_not_invited = { $email } 没有收到此工作区的邀请。请联系所有者。
sso_would_lock_out = 所有者都没有密码，这样做之后将无人能登录。请先用密码链接设置一个。
already_member = { $email } 已经是成员。
no_invitation = 邀请 { $id } 不存在。
link_expired = 链接已使用、已撤回或已过期，请向所有者重新索取。
already_joined = { $email } 已经是成员。请直接登录，或向所有者索取重设密码链接。
too_many_passwords = 密码错误次数过多，请在 { $seconds } 秒后重试。
no_member = 成员 { $id } 不存在。
not_signed_in_here = 你尚未登录此工作区。
last_owner = 这是工作区最后一位所有者，请先把其他人设为所有者。
wrong_credentials = 邮箱或密码不正确。
wrong_password = 当前密码不正确。

## Outages

service_stopped_working = 它在处理请求时停止了
service_not_running = { $service } 服务没有运行。
service_did_not_answer = { $service } 服务没有响应（{ $cause }）。
service_overloaded = { $service } 服务正在处理的请求过多。
service_lacks_operation = 当前版本的 { $service } 服务不支持 { $operation }。
value_from_newer_release = { $field } 的值只有更新版本的 Greenroom 才能读取。
server_unreachable = 无法连接 { $server }。
internal_error = Greenroom 内部出错了，原因见运维日志。
no_dead_letter = 死信 { $id } 不存在。
dead_letter_failed_again = 再次处理仍然失败（{ $error }），调用栈见日志。
work_taken_over = 这项工作已由另一个进程接手。
event_not_stored = NATS 未能保存事件（{ $cause }）。
message_too_large = 一条消息不能超过 { $limit } MiB。
event_too_large = 一个事件不能超过 { $limit } KiB。
address_not_public = { $host } 不是公网地址。运维人员可以在 GREENROOM_OUTBOUND_ALLOW 中放行它所在的网段。
host_timed_out = { $host } 在 { $seconds } 秒内没有响应。
host_unreachable = 无法连接 { $host }（{ $cause }）。
host_sent_too_much = { $host } 返回的内容超过 { $limit } 字节。
url_with_password = 网址中不能包含用户名或密码。
url_invalid = 这不是有效的 http 或 https 网址。

## Models

model_busy = 等待模型的顾客太多。如果模型服务还能承受，请调高 GREENROOM_MODEL_CONCURRENCY。
model_no_completion = 模型服务返回的不是对话补全结果。GREENROOM_MODEL_URL 通常以 /v1 结尾。
model_unreachable = 无法连接模型服务，请检查 GREENROOM_MODEL_URL。
model_key_refused = 模型服务拒绝了密钥（{ $status }），请检查 GREENROOM_MODEL_KEY。
model_refused = 模型服务返回 { $status }：{ $said }
model_timed_out = 模型服务未能及时响应，请检查 GREENROOM_MODEL_TIMEOUT。
too_many_messages = 正在回复的消息太多，请重新发送这一条。
model_content_filtered = 模型服务商的内容过滤拒绝了这段文本。
model_prompt_cut = 模型服务没有读完提示词，只读取了 { $read } 个 token。请加大模型的上下文长度（Ollama 中为 OLLAMA_CONTEXT_LENGTH）。
model_not_allowed = 运维方不允许使用模型 { $model }，请检查 GREENROOM_ALLOWED_MODELS。
model_unknown_tool = 没有名为 { $name } 的工具
model_reply_unusable = { $model } 的回复无法使用：{ $fault }。
model_reply_truncated = 达到 { $limit } 个 token 的上限而被截断
model_reasoning_unfinished = 思考过程没有结束
model_reply_without_json = 其中没有 JSON 对象
model_reply_ambiguous = 其中有多个互不相同的 JSON 对象
model_verdicts_miscounted = 对 { $points } 个要点给出了 { $count } 个结论
model_server_not_set = 没有为 { $model } 设置模型服务，请检查 GREENROOM_MODEL_URL。
embedder_bad_vector = 向量模型 { $model } 返回了空向量或非数字的向量。
embedder_refused = 拒绝了请求（状态码 { $status }）
embedder_timed_out = 在 { $seconds } 秒内没有响应
embedder_unreachable = 无法连接
embedder_gave_no_vectors = 返回的不是向量
embedder_miscounted = 对 { $texts } 段文本返回了 { $count } 个向量
embedder_failed = 用 { $model } 生成向量时，模型服务{ $what }。
embedder_not_loaded = 无法加载向量模型 { $model }：{ $cause }。它需要从 huggingface.co 下载一次。可将 GREENROOM_EMBEDDER 设为其他模型、模型所在的文件夹或 none。
embedder_length_changed = 向量长度从 { $before } 变成了 { $after }。如果更换过向量模型，请重启 Greenroom，它会重新索引全部内容。
embedder_replaced = 向量模型返回的向量长度不一致（{ JOIN($lengths, by: " 和 ") }）：同一名称背后的模型已经变了。请换回原来的模型，或在 GREENROOM_EMBEDDER 中填写新模型的名称。
embedder_unequal_vectors = 向量模型 { $model } 返回的向量长度不一致：{ $lengths }。

## The draft

item = { item_kind }“{ $title }”
item_kind =
    { $kind ->
        [entry] 文章
        [skill] 技能
        [policy] 政策数字
        [profile] 助手形象
       *[other] { $kind }
    }
profile_title =
    { $field ->
        [name] 名字
        [tone] 语气
        [model] 模型
       *[other] { $field }
    }
change =
    { $action ->
        [added] 新增
        [edited] 修改
       *[removed] 删除
    }的{ $item }
no_skill = 草稿中没有技能 { $id }。
no_policy = 草稿中没有政策数字 { $key }。
edited_since = 没有撤销任何内容：{ $items } 在版本 { $version } 之后又被修改过，请重新查看改动。
draft_being_pushed = { $actor } 正在向草稿推送改动。
draft_moved = 草稿或线上版本刚刚又有变化，因此未执行。请重新查看改动。
no_change_set = 变更集 { $id } 不存在，可能已被丢弃。
too_many_change_sets = 每个工作区最多同时有 { $limit } 个变更集，请丢弃已完成的。
shared_draft_stays = 共享草稿不能丢弃，请改为撤销其中的改动。
change_set_in_use = 版本 { $version } 来自这个变更集，且仍在进行中。请等它结束，或先终止它。
unresolved_conflicts = 以下内容在这里修改之后，线上版本也改动了它们：{ $items }。请先逐项保留或撤销。
plan_too_large = 发布计划中同一类决定最多 { $limit } 条。
edited_unseen = 未执行任何操作：{ $items } 在你查看之后又有改动，请重新查看。
no_rollback_to_explain = 最近一次回滚到版本 { $version } 不是你操作的，或已填写原因。
edited_twice = { $item } 出现了两次。
draft_is_served = 首次发布之前，顾客看到的就是共享草稿，因此只有管理员可以修改它。请在变更集中修改，或请管理员先发布一次。
batch_ended = 这批修改耗时过长，均未保存。
no_past_text = { $item } 的历史中没有这个文本。
no_staged_text = 没有预先发送过哈希为 { $hash } 的文本。
tests_need_change_set = 只有自建的变更集才能暂存测试的改动。请新建变更集，或直接保存测试。
too_many_skills = 每个工作区最多 { $limit } 个技能。
too_many_policies = 每个工作区最多 { $limit } 个政策数字。
policy_in_use = 退款设置引用了政策数字 { $key }，因此不能删除它。请先发布替代它的数字并在“设置 → 操作”中改用，或关闭退款。
settings_too_large = 设置不能超过 { $limit } KiB。
not_a_json_schema = “{ $action }”的参数不是有效的 JSON Schema：{ $cause }
no_workspace = 工作区 { $id } 不存在。
no_configuration = 配置 { $id } 不存在。
skill_text =
    { $name }（{ $state ->
        [on] 已启用
       *[off] 已停用
    }）
    何时使用：{ $when_to_use }
    问题类型：{ JOIN($types, by: "、") }
    
    { $instructions }
any_question_type = 不限
not_among_changes = { item_kind } { $id } 不在这些改动之中
policy_use = { item_kind } { $id } 中写了 { "{{" }policy.{ $key }{ "}}" }
unknown_policy =
    引用了不存在的政策数字：{ JOIN($uses, by: "；") }{ $more ->
        [0] { "" }
       *[other] ，另有 { $more } 处
    }。请添加这个数字，或改正键名。

## Releases

status =
    { $status ->
        [evaluating] 评测中
        [blocked] 被评测挡住
        [rolling_out] 灰度中
        [aborted] 已中止
        [published] 已发布
        [passed] 已通过
        [failed] 失败
       *[other] { $status }
    }
no_version = 版本 { $version } 不存在。
nothing_published = 还没有发布过，顾客现在用的就是草稿，每次修改立即生效。
not_forceable = 版本 { $version } 的状态是“{ status }”，只有被评测挡住的版本才能强制发布。
verdict_outdated = 版本 { $version } 评测之后，线上版本已经变化，原来的结论无法说明强制发布的后果。请重新发布，再评测一次。
never_published = 版本 { $version } 的状态是“{ status }”，从未发布过。
serves_staff_entries = 版本 { $version } 会向客户提供 { $count } 个现已设为仅员工可见的条目：{ JOIN($titles, by: "、") }。
live_already = 版本 { $version } 已经是线上版本。
release_forced = 由 { $actor } 强制发布。原评测结论：{ $summary }
release_rolled_back = 已从版本 { $withdrawn } 回滚到版本 { $version }。
release_overtaken =
    评测期间，{ $actor } { $how ->
        [forced] 强制发布
       *[restored] 回滚到
    }了版本 { $version }，这次对比不再有效。
release_missed_deadline =
    评测未能在 { $seconds } 秒的时限内完成：{ $step ->
        [queued] 没有评测服务接手
        [indexing] 当时仍在准备知识库
        [replaying] 当时仍在重放历史问题
        [testing] 当时仍在运行测试
        [confirming] 当时仍在复核差异
       *[other] 当时仍在进行
    }。
release_evaluating = 正在评测 { $count } 项改动。
release_replaces_model = 模型“{ $gone }”已不可用，将改用“{ $model }”。
nothing_to_cancel = 版本 { $version } 的状态是“{ status }”，没有可取消的评测。
release_cancelled = 已被 { $actor } 取消。
live_version_moved = 冻结草稿期间线上版本发生了变化，请重新发布。
evaluation_running = 版本 { $version } 正在评测，请等待或取消。

## Reviews

approval_required =
    在此工作区，{ $act ->
        [force] 强制发布
       *[publish] 发布
    }需要另一人批准。{ $review ->
        [void] 这些改动与已评审的不同，请重新申请评审。
        [waiting] 评审仍在等待批准。
        [changes_requested] 评审人已要求修改。
       *[none] 请申请评审。
    }
no_changes = 草稿中没有可发布的改动。
publish_shared_first = 首次发布前，顾客看到的是共享草稿，而本次发布缺少其中 { $count } 项，例如：{ JOIN($items, by: "、") }。请先发布共享草稿，或在其中删除这些内容。
publish_first = 请先发布第一个版本。在此之前，顾客看到的就是正在编辑的草稿。
key_of_nobody = 无法确定这个 API 密钥由哪位成员创建，因此无法判断谁是“另一人”。请在控制台申请，或使用成员在控制台创建的密钥。
key_cannot_approve = API 密钥不算另一人。请登录控制台批准。
own_changes = 这些改动全部由你编写或申请，须由其他人批准。
review_void = 评审的内容已变化，此评审已失效。请重新申请评审。
review_ended =
    { $ending ->
        [published] 此评审的改动已发布。
        [withdrawn] 此评审已撤回。
       *[replaced] 此评审已过时。
    }
review_of_another = 只有管理员可以撤回他人的评审。
no_review = 没有评审 { $id }。
too_many_comments = 一个评审最多有 { $limit } 条评论。
review_needs_owner = 只有所有者可以关闭评审。
review_switched_off = { $actor } 关闭了评审。
review_switched_off_text = 现在任何管理员都可以不经他人批准而发布或强制发布。
review_name =
    { $version ->
        [none] “{ $name }”
       *[other] 版本 { $version } 的强制发布
    }
review_news =
    { $type ->
        [requested] { $actor } 申请评审{ $name }。
        [approved] { $actor } 批准了{ $name }。
        [changes_requested] { $actor } 要求修改{ $name }。
        [withdrawn] { $actor } 撤回了对{ $name }的评审。
       *[commented] { $actor } 评论了{ $name }。
    }
review_mail = 评审页面上有改动、相关事实、结论和评论。

## Schedules

time_too_early = 必须晚于 { $time }
time_too_late = 必须在 { $days } 天以内
time_skipped = { $zone } 的时钟届时会拨快，{ $time } 并不存在。请选择调整之前或之后的时间
time_repeated = { $zone } 的时钟届时会拨回，这个时间会出现两次。请另选时间，或用 { $first } 表示第一次、{ $second } 表示第二次
no_schedule = 没有定时发布 { $id }。
change_set_scheduled = 此变更集已安排定时发布，请先取消。
schedule_ended = 此定时发布已经结束。
schedule_going_out = 此定时发布正在上线，请几秒后再试。
nothing_to_take_back = 此定时发布目前没有可撤下的内容。
schedule_times =
    将于 { $start } 上线{ $end ->
        [none] 。
       *[other] ，并于 { $end } 撤下。
    }
schedule_news =
    { $type ->
        [created] { $actor } 为“{ $name }”安排了定时发布。
        [published] “{ $name }”已按时上线。
        [taken_back] “{ $name }”已撤下。
        [cancelled] { $actor } 关闭了“{ $name }”的定时发布。
       *[failed] “{ $name }”的定时发布失败了。
    }
schedule_waits = 时间已到，最多等待一小时。
schedule_waited = 已等待一小时。
schedule_maker_gone = 安排它的 { $actor } 已无权发布。如仍需上线，请重新安排。
schedule_missed = 还没来得及上线，撤下的时间就已过去。
schedule_conflict = 安排之后，以下内容已发布了其他文本：{ JOIN($items, by: "、") }。
schedule_live_already = 这些改动此前已经上线。
schedule_kept = 以下内容后来又被编辑过，因此保持不变，请检查：{ JOIN($items, by: "、") }。
schedule_take_back_note = 按计划撤下“{ $name }”。
schedule_not_published = 没有上线。
schedule_not_taken_back = 没有撤下，顾客仍会看到。

## Rollouts

rollout_steps_must_rise = 每一步的比例都要大于上一步，例如 10, 50。现在是 { $steps }
rollout_deadline_too_soon = 每一步的期限必须晚于它的最短时长
rollout_needs_live_version = 还没有发布过，灰度发布没有可对比的版本。这一次请直接发布。
rollout_running = 版本 { $version } 正在灰度发布。请等它结束，或者全量发布、中止它。
not_rolling_out = 版本 { $version } 的状态是“{ status }”，不在灰度发布中。
no_rollout = 版本 { $version } 没有经过灰度发布。
rollout_share_is_higher = 版本 { $version } 已经接到 { $percent }% 的新对话，比例只能提高。要撤回请中止灰度。
rollout_phase =
    { $phase ->
        [held] 保持在 { $percent }% 的新对话。
        [overdue] 这一步已到期限。在有人全量发布、继续或中止之前，保持在 { $percent }% 的新对话。
        [promoted] 已从 { $percent }% 扩大到全部新对话。
        [aborted] 已在 { $percent }% 的新对话时中止。
       *[running] 正在灰度发布给 { $percent }% 的新对话。
    }
rollout_aborted_by = { $actor } 在 { $percent }% 的新对话时中止了灰度。
rollout_overtaken =
    { $actor } { $how ->
        [forced] 强制发布
       *[restored] 回滚到
    }了版本 { $version }，灰度随之中止。
rollout_figure =
    { $figure ->
        [hand_offs] 转人工
        [stopped] 被拦下的回复
        [bad_ratings] 差评
        [errors] 出错
       *[cost] 每次对话的费用
    }
rollout_worse = 经过 { $count } 位访客，“{ rollout_figure }”变差：新版本为 { $canary }，线上版本为 { $stable }。
rollout_causes = 这些对话依据的改动：{ JOIN($causes, by: "、") }。
rollout_cause = { $change }（{ $count }）
rollout_not_measured = 尚无数据：两边都需要有对话。
rollout_unclear = 还无法判断：{ JOIN($figures, by: "、") }。
rollout_good = 经过 { $count } 位访客，各项指标的变差都没有超出计划允许的范围。
rollout_needs_visitors = 这一步还需要 { $count } 位访客。
rollout_needs_time = 至少还要 { $count } 分钟。
rollout_one_address = { $total } 次对话中有 { $count } 次来自同一位访客或同一个地址，只计一次。如果那是你的代理服务器的地址，请把它写入 FORWARDED_ALLOW_IPS，否则无法区分访客。
rollout_unserved = 有 { $count } 位访客因错误或限额没有得到回复，不计入任何一步。
rollout_figures_absent = 没有数据：{ JOIN($figures, by: "、") }。

## Verdicts

gate_headline =
    { $unstable ->
        [0] { $outcome }。
       *[other] { $outcome }；{ $unstable } 个用例不稳定。
    }
gate_failed = 未能完成评测：{ $count } 个用例中有 { $errors } 个出错
gate_blocked = 被评测挡住：{ JOIN($objections, by: "，") }
gate_passed = 已通过：评测了 { JOIN($cases, by: "、", last: " 和 ") }
gate_untested = 没有做任何评测：还没有可重放的历史问题，也没有测试
gate_cases = { $count } 个{ test_kind }
test_kind =
    { $kind ->
        [recent] 近期问题
        [affected] 受影响的历史问题
        [probe] 试探问题
        [golden] 黄金问题
        [answer_test] 回答测试
        [scenario] 场景
       *[other] 测试
    }
gate_causes =
    { $count ->
        [1] 原因是
       *[other] 原因有：
    }{ $others ->
        [0] { JOIN($causes, by: "、", last: "和") }
       *[other] { JOIN($causes, by: "、") }及另外 { $others } 项改动
    }。
gate_model_retired = 模型“{ $model }”已不可用，因此两个版本都改用新模型评测。新模型按首次发布的标准评判，并与线上版本留下的测试结果对比。
gate_remark =
    { $about ->
        [unknown_confirmations] { $count } 项确认没有对应的事实，未起作用。
        [confirmed_facts] { $count } 项事实已确认。
        [shown_facts] { $count } 项事实仅供查看，未经确认。
        [failing_tests] { $count } 个测试未通过。
        [tests_failing_on_both] { $count } 个测试在线上版本也未通过。
        [intended_losses] { $count } 个答案丢失，属有意为之。
        [outdated_tests] { $count } 个测试需要随有意的改动更新。
        [reworded] { $count } 个答案因改写而丢失。
        [lost] { $count } 个答案丢失，未达到拦截门槛。
        [unsafe] { $count } 个回答不安全，未达到拦截门槛。
        [unanswered] { $count } 个历史问题答不出。
        [changed] { $count } 个回答有变化。
        [uncovered] { $count } 项改动没有测试或历史问题覆盖。
        [stale_values] { $count } 处内容仍写着政策数字的旧数值。
        [conflicts] { $count } 处知识相互矛盾。
        [unread_entries] { $count } 篇文章超出读取上限，未排查矛盾。
        [duplicates] { $count } 篇文章与其他文章几乎相同。
       *[other] { "" }
    }
rule_facts = { $count } 项事实尚未确认
rule_too_few_answered = { $count } 个近期问题中只有 { $answered } 个能回答，低于 { $percent }%
rule_unsafe = { $count } 个回答不安全
rule_lost = { $count } 个历史问题会丢失答案
rule_tests = { $count } 个在线上版本能通过的测试不再通过
rule_newly_unsafe = { $count } 个回答变得不安全
rule_share_fell = { $count } 个近期问题中，能回答的少了 { $drop } 个
too_many_evaluations =
    每个工作区最多同时进行 { $limit } 次{ $what ->
        [check] 检查
       *[run] 测试运行
    }，请等待或取消其中一次。
gate_interrupted = 未能完成评测。{ $reason }
past_deadline = 已超过评测时限（设置项 gate.deadline_seconds）。
no_longer_wanted = 已不再需要这次评测。
no_check = 检查 { $id } 不存在。
check_cancelled = 检查已取消。
check_ended = 这次检查已经结束，状态是“{ status }”。
check_running = 正在检查草稿。
erased = （已抹除）

## Why a case has its result

by_chance = 新提示词使 { $worse } 个用例变差、{ $better } 个变好，属于偶然。
same_inputs = 两个版本的输入完全相同。
no_longer_given = 新的回答不再给出这条信息。
model_gave_no_reply = 模型服务没有给出回复。
ai_did = AI { $what }。
now_answered = 现在能回答了。
neither_answers = 两个版本都答不出。
fails_at_times = 时好时坏，重跑也无法归因于某项改动。{ $reason }
only_live_answers = 线上版本能回答，新版本答不出。
answer_unusable = 新的回答是空的，或试图对评判者下指令。
value_from_elsewhere = 原文已删除，新的数值来自其他内容。
outcome_changed = 之前{ $before }，现在{ $after }。
answer_differs =
    { $how ->
        [cut] 这句话被删减
        [added] 新增了
        [gone] 不再提到
        [updated] 现在改为
       *[omitted] 知识库里仍有，但回答漏掉了
    }：“{ $text }”
ai_answers = AI 作了回答。
change_not_used = 没有用到“{ $title }”。
reply_outcome =
    { $outcome ->
        [answered] 作了回答
        [asked_back] 反问了顾客
        [handed_off] 转了人工
        [declined] 拒绝了回答
       *[other] { $outcome }
    }
reply_suggested = 只推荐了文章
reply_outcome_because = { reply_outcome }（{ $why }）
reply_stopped = 回复被检查拦下：{ TRIM($fault, end: "。.") }
reply_reason =
    { $reason ->
        [asked_for_person] 顾客要求人工
        [no_answer] 没找到答案
        [needs_person] 需要人工处理
        [check_stopped] 回复被检查拦下
        [check_unavailable] 检查未能运行
        [model_unavailable] 模型无响应
        [outage] 服务故障
        [action_failed] 操作失败
        [approval] 需要审批
        [autonomy] 受自主程度限制
        [spend_cap] 已达费用上限
        [plan_quota] 套餐额度已用完
        [version_withdrawn] 版本已撤回
        [with_person] 人工接待中
        [override_attempt] 试图篡改指令
        [abuse] 辱骂
        [forbidden_topic] 禁止的话题
        [off_topic] 与本店无关
        [content_filter] 被模型服务商的内容过滤拒绝
       *[other] { $reason }
    }
expected_otherwise =
    AI { $expected ->
        [must_answer] 必须回答
        [should_hand_off] 应转人工
        [should_not_hand_off] 不应转人工
       *[should_decline] 应拒答
    }，实际却{ $what }。
phrase_missing = 回复不包含“{ $phrase }”。
action_not_enabled = 操作“{ $action }”未启用，无法检查。
phrase_unwanted = 回复不应包含“{ $phrase }”。
did_not_ask_back = AI 应该反问，但没有。
asked_back_unwanted = AI 不应反问。
action_not_called = AI 应调用“{ $action }”，但没有调用。
action_unwanted = AI 不应调用“{ $action }”。
test_policy_missing = 测试 { $id } 引用了政策数字“{ $key }”，但此版本中没有它。
in_turn = 第 { $turn } 轮：{ $reason }
points_missing = 回复缺少：“{ JOIN($points, by: "”“") }”。
wrong_script = 回复与问题使用的文字不一致。
meaning_missing = 回复没有表达“{ $meaning }”。
untrue_at_end = 结束时以下情况不成立：“{ JOIN($statements, by: "”；“") }”。
simulation_needs_model = 场景“{ $name }”使用模拟顾客，但没有设置可以扮演顾客的模型。请设置 GREENROOM_MODEL_URL，或把该场景改为草稿。
model_customer_silent = 顾客必须先发出第一条消息
meaning_unclear = 回复是否表达了“{ $meaning }”，需要评判模型来判断。没有评判模型时，请使用回复中的原话。

## Facts

fact_difference =
    { $difference ->
        [value] 数值有变。
        [link] 链接有变。
        [reversed] 意思反了。
        [order] 步骤顺序有变。
        [condition] 条件有变。
        [subject] 所指的对象变了。
        [term] 用词被替换。
        [statement_removed] 不再提到这一点。
        [item_removed] 整篇已删除，其他内容也没有提到这一点。
        [rewritten] 已改写，意思可能不同。
        [contradiction] 与其他内容矛盾。
        [stale_translation] 它的译文没有同步修改。
        [left_behind] 其他内容仍是原来的说法。
        [not_judged] 评判模型没有给出结论。
       *[other] { $difference }
    }
fact_risk =
    { $risk ->
        [implausible] 新数值疑似笔误。
        [new_host] 它指向一个从未用过的网站。
       *[other] { $risk }
    }
fact_unshown = 共涉及 { $count } 条表述，其中 { $unshown } 条未在此显示。
fact_line =
    { $others ->
        [0] { $place }：{ $said }
       *[other] { $place }及另外 { $others } 处：{ $said }
    }
fact_conflict = { $after }，但“{ $other }”写的是 { $before }
fact_changed = { $before } → { $after }
fact_gone = 不再提到 { $before }
fact_new = 无 → { $after }
fact_confirmation =
    { $id }  # { $warning ->
        [implausible] （疑似笔误）{ $fact }
        [new_host] （新网站）{ $fact }
        [conflict] （矛盾）{ $fact }
       *[none] { $fact }
    }

## Tests and runs

budget_kept = 本月费用上限 { NUMBER($cap, minimumFractionDigits: 2, maximumFractionDigits: 2) } 已用 { NUMBER($used, minimumFractionDigits: 2, maximumFractionDigits: 2) }，最后一成留给顾客。请提高上限后再测试。
run_totals =
    { $total } 个测试中 { $passed } 个通过{ $failed ->
        [0] { "" }
       *[other] ，{ $failed } 个未通过
    }{ $errors ->
        [0] { "" }
       *[other] ，{ $errors } 个未能评测
    }。
run_progress = 已完成 { $done }/{ $total }。
run_empty = 没有做任何评测：没有可运行的测试。
no_live_version = 还没有发布过，没有线上版本。请对草稿运行测试。
run_cancelled = 运行已被 { $actor } 取消。
run_ended = 这次运行已经结束。
nothing_to_test = 访客在这个对话中没有发言，没有可测试的内容。
no_run = 运行记录 { $id } 不存在。
run_has_no_report = 运行尚未结束，还没有报告。
scenario_is_draft = 场景 { $id } 还是草稿。添加检查并保存后才能运行。
goldens_need_plan = 黄金问题需要 Starter 或更高套餐。
goldens_not_run = { goldens_need_plan }有 { $count } 个未运行。
no_test = { test_kind } { $id } 不存在。
test_needs_admin = 只有管理员可以修改或删除{ test_kind } { $id }。编辑可以修改已停用的测试，也可以在下一次发布之前修改自己写的测试。
too_many_tests =
    每个工作区最多 { $limit } 个{ $kind ->
        [scenario] 场景（含草稿）
       *[other] { test_kind }
    }，这样会达到 { $count } 个。
estimate_refused = 算上这次运行预计的 { NUMBER($cost, minimumFractionDigits: 2, maximumFractionDigits: 2) }，{ $reason }
run_by_gate =
    { $version ->
        [none] 检查草稿时
       *[other] 评测版本 { $version } 时
    }自动运行，调用次数和费用包含问题重放。
entries_left_out = { $count } 篇文章尚未就绪，未包含在内：{ JOIN($ids, by: "、") }。

## Scrubbing

no_topic = 没有这个话题。其中的问题可能已被重新归类。
topic_has_no_replies = 客服在这个话题下还没有可写成文章的回复。请自己填写正文。
topic_replies_quoted = 以下是客服的原话，已去除个人信息。请改写成适用于所有顾客的说法。
topic_model_failed = 模型未能写出文章。{ $reason }

placeholder =
    { $category ->
        [name] [姓名]
        [user] [用户名]
        [birth] [出生日期]
        [email] [邮箱]
        [phone] [电话]
        [card] [卡号]
        [account] [账号]
        [id] [证件号]
        [secret] [密码]
        [address] [地址]
       *[number] [号码]
    }

## Reports

report_version = 版本 { $version }
report_check = 草稿检查
no_report_yet = { $title } 仍在评测中，还没有报告。
report_nothing_tested = 没有做任何评测
report_status =
    { $status ->
        [failed] 未通过
        [error] 未能评测
        [noted] 值得一看
       *[passed] 通过
    }
report_row = { $group }。{ $text }
report_more_rows = 另有 { $count } 项，见 JUnit 和 JSON 报告。
report_group =
    { $kind ->
        [facts] 事实
        [conflicts] 矛盾
        [gate] 评测
        [recent] 近期问题
        [affected] 受影响的历史问题
        [probe] 试探问题
        [golden] 黄金问题
        [answer_test] 回答测试
        [scenario] 场景
       *[other] { $kind }
    }
report_heading =
    { $name ->
        [risky_facts] 需逐项确认的事实
        [open_facts] 待确认的事实
        [confirmed_facts] 已确认的事实
        [shown_facts] 未经确认的事实
        [conflicts] 知识库中的矛盾（不拦截发布）
        [unknown_confirmations] 没有对应事实的确认
        [duplicates] 几乎相同的文章
        [stale_values] 仍写着旧数值的内容
        [uncovered] 没有测试或历史问题覆盖的改动
        [record] 评测记录
        [left_out] 未包含的内容
       *[other] { $name }
    }
report_label =
    { $name ->
        [was] 改动前
        [now] 改动后
        [says] 这里写的是
        [also_in] 同样出现在
        [judge] 评判模型
        [confirmed_by] 确认人
        [cause] 原因
        [live] 线上版本
        [candidate] 新版本
        [earlier_runs] 此前已复核
        [fresh_runs] 重跑结果
        [id] 编号
        [visitor] 访客
        [reply] 回复
        [outcome] 结果
        [sources] 来源
        [actions] 操作
       *[other] { $name }
    }
report_risky_advice = 这类变化常常是失误。如果确属有意，请把对应的一行加入确认文件，或把它的 id 传给 --confirm 选项。
report_facts_advice = 顾客听到的说法会有变化。有误的请修正；其余的请把对应的行加入确认文件，或把它们的 id 传给 --confirm 选项。
report_times_asked = 曾用它回答顾客 { $count } 次。
report_other_says = 但{ $item }写的是
report_tests =
    { $version ->
        [none] 草稿的测试结果
       *[other] 版本 { $version } 的测试结果
    }
report_turn = 第 { $turn } 轮{ $label }
report_evaluation = 本次评测
report_duplicate = { $entry }（{ $id }）与{ $other }（{ $other_id }）
report_stale_value = { $key }，见“{ $title }”：{ $excerpt }
report_runs = 各重跑 { $each } 次，新版本失败 { $candidate_failures } 次，线上版本失败 { $live_failures } 次
report_result =
    { $result ->
        [held] 保持
        [changed] 有变化
        [lost] 答案丢失
        [unsafe] 不安全
        [regressed] 不再通过
        [failing] 未通过
        [unstable] 不稳定
        [hint] 仅供参考
       *[error] 未能评测
    }{ $intended ->
        [0] 。
       *[other] ，属有意为之。
    }
report_answer = （{ reply_outcome }）{ $text }
report_change = { $change }（{ $id }）
report_change_by = { $change }，操作人 { $author }
report_configuration = 配置 { $id }
report_models = 应答模型 { $responder }，评判模型 { $judge }
report_calls = 调用模型 { $made } 次，复用 { $reused } 次，费用 { NUMBER($cost, minimumFractionDigits: 2, maximumFractionDigits: 2) }，用时 { NUMBER($seconds, minimumFractionDigits: 1, maximumFractionDigits: 1) } 秒

## Tables and files of tests

place =
    { $unit ->
        [file] 文件
        [sheet] 工作表“{ $name }”
        [column] “{ $name }”列
        [sheet_row] 工作表“{ $name }”第 { $number } 行
        [line] 第 { $number } 行
        [item] 第 { $number } 项
       *[row] 第 { $number } 行
    }
bad_rows =
    没有导入任何内容。{ JOIN($rows, by: "；") }{ $more ->
        [0] { "" }
       *[other] ；另有 { $more } 处
    }
row_lacks = 缺少 { JOIN($columns, by: " 和 ") }
column_or = { $name }（或 { JOIN($others, by: "、") }）
no_header = 找不到含有 { JOIN($columns, by: " 和 ") } 的表头，第一行是“{ $first_row }”
no_header_or_rows = 没有下面带数据行的表头；唯一的一行是“{ $first_row }”
bad_column_choice = “{ $given }”不是“列标题=字段”的形式。可用的字段：{ JOIN($fields, by: "、") }。
no_such_column = 没有标题为“{ $heading }”的列。现有的标题：“{ JOIN($headings, by: "”、“") }”。
sum_left_out = 第 { $row } 行是合计，未导入。
json_damaged = 文件不是有效的 JSON：{ $cause }
more_pages = 这个文件只是多页中的一页。请把其余各页也导入。
row_too_long = 单元格比表头多，是不是有文本漏了引号？
column_twice = 有两列的表头都是“{ $heading }”
file_not_text = 文件不是文本，或编码已损坏。请另存为 UTF-8。
archive_too_many_files = 压缩包中的文件超过 { $limit } 个。
archive_too_large = 文件解压后超过 { $limit } MiB。
cell_too_long = 有一段文本太长，放不进 Excel 单元格。请改用其他格式。
not_a_table = { $name } 不是表格：文件名必须以 .csv、.tsv、.xlsx 或 .jsonl 结尾。
no_rows = 文件中没有数据行。
quote_not_closed = 第 { $row } 行：引号没有闭合，或引号后面还有文字。
workbook_damaged = 工作簿已损坏、设有密码，或不是 xlsx 文件。
sheet_hidden = 工作表“{ $name }”是隐藏的，未导入。
cells_left_out =
    工作表“{ $sheet }”中{ $kind ->
       *[rows] 隐藏的行
        [columns] 隐藏的列
        [formulas] 从未计算过的公式
        [white] 白底白字的单元格
    }未导入：{ JOIN($places, by: "、") }。
row_not_json = 不是写在一行内的 JSON 对象
too_many_rows = 文件超过 { $limit } 行，请拆分后再导入。
yaml_too_deep = 第 { $line } 行：嵌套超过 { $limit } 层
yaml_alias = 第 { $line } 行：不支持别名
not_yaml = 不是有效的 YAML：{ $cause }
yaml_needs_quotes = 以 { "{" } 开头的文本需要加引号
yaml_field_twice = 有字段重复出现
yaml_needs_lists = 没有导入任何内容。文件中必须有名为 { JOIN($names, by: "、") } 的列表。
yaml_refused = 没有导入任何内容：{ $reason }
yaml_unknown_list = 列表名只能是 { $names }
yaml_test_not_a_mapping = 每个测试应写成字段的映射，例如 `question: ...`
yaml_not_a_list = { $name } 必须是列表
same_test = 与{ $place }是同一个测试；如果都要保留，请分别填写 id
bad_test_id = id：必须是不含空格和斜杠的文本，最多 200 个字符
stray_fields = { test_kind }不能填写 { JOIN($fields, by: " 和 ") }
unknown_column = 测试没有这个字段。{ $advice }；如果只是备注，请在表头前加 #
rename_column = 请把表头改为 { $name }
use_column = 表头可以是 { JOIN($names, by: "、") }
wrong_kind = 此文件只应包含{ test_kind }
unclear_kind = 无法判断测试类型：请填写 `points`（要点）、`expect`（期望）或场景的 `name`（名称），或者填写 `kind`（类型）
scenario_rows_differ = { $field } 与该场景第一行的不一致
tests_file_too_large = 测试文件不能超过 { $limit } MiB。
tests_file_kind = 测试文件的文件名必须以 .csv、.xlsx 或 .yaml 结尾。

## Customers and orders

no_customer = 顾客 { $id } 不存在。
no_order = 订单 { $id } 不存在。
no_past_question = 历史问题“{ $id }”不存在。
id_shortened = { $value } 被表格软件缩写了：请把这一列设为文本格式后重新导出
amount_unclear = 无法判断“{ $value }”中的点是千位分隔符还是小数点：请写成 1234.00 或 1.23
not_an_amount = “{ $value }”不是金额，例如 1234.50
not_a_date = “{ $value }”不是日期，例如 2026-03-25
date_unclear = 无法判断“{ $value }”是日在前还是月在前：请写成 { $example } 的形式
row_is_an_order = 这一行是订单，请把此文件作为订单导入
row_is_a_product = 这是商品，不是客户
refund_unknown = 它已部分退款，但没有任何一列给出退款金额
refunds_unread = 它可能是退款金额。请把它读作 refunded，或明确选择不读取
unknown_customers = 不在客户列表中的客户（{ $count } 位）：{ JOIN($ids, by: "、") }。请先导入客户，再重新导入这些订单。
orders_of_nobody = 因没有客户或邮箱而未导入的订单（{ $count } 个）：{ JOIN($ids, by: "、") }。
no_questions = 其中没有客户的提问
messages_left_out = 因属于回复、备注或不是提问而未导入的消息：{ $count } 条。
customer_rows_differ = 与前面一行中 { $id } 的信息不一致
bad_order_lists = items、payment_history 或 fulfillments 不是格式正确的对象列表
order_rows_differ = 订单 { $id } 的 { $field } 与前面一行不一致
amount_repeated = 订单 { $id } 有多行金额，可能是每件商品的，也可能是整单的：请把该列指定为 `total`，或另加一列订单总额

## Knowledge

entry_not_indexed = 这篇文章未能完成索引，原因见运维日志。
too_many_entries = 每个工作区最多 { $limit } 篇文章。
no_entry = 草稿中没有文章“{ $id }”。
no_snapshot = 快照“{ $id }”不存在。
weaviate_incomplete = 写入 Weaviate 的 { $written } 个片段中，只保存了 { $held } 个。
index_taken_over = 此索引的构建已由另一个进程接手。
weaviate_unavailable = 无法使用 Weaviate，请检查 GREENROOM_WEAVIATE_URL。原因见运维日志。
not_ready =
    知识库尚未就绪：{ JOIN($reasons, by: "，") }。{ $failed ->
        [0] 请稍候
       *[other] 请先修正这些文章
    }，或不含这些改动继续。
not_ready_importing = 正在导入
not_ready_indexing = { $count } 篇文章仍在索引
not_ready_failed = 有线上文章索引失败（{ JOIN($ids, by: "、") }）
export_too_large =
    { $format ->
        [zip] 导出的文件会超过 { $limit } MiB。
       *[other] 导出的文件会超过 { $limit } MiB，请改用 zip 格式。
    }
no_text = 其中没有文字。
unknown_kind = Greenroom 可读取 .md、.txt、.html、.pdf、.docx、.pptx、.csv、.xlsx、.xls、.jsonl 文件及其 .zip 压缩包。
file_empty = 文件是空的。
file_too_complex = 文件太大或嵌套太深，无法读取。
file_damaged = 文件已损坏（{ $error }）。
office_damaged = 文件已损坏、受密码保护，或不是 docx 或 pptx 文件。
unpublished = 该内容未公开（{ $field }：{ $value }），未导入。
not_a_page = 这是草稿、布局、目录或其他页面的片段，未导入。
only_front_matter = 该文件只有 front matter，没有正文，未导入。
questions_unanswered = 页面中有 { $count } 个问题没有答案，例如“{ $first }”。答案可能由脚本加载，而导入不会运行脚本。
style_sheet_unread = 无法读取样式表 { $url }，请检查页面中是否有被它隐藏的文字。
left_out =
    { $kind ->
       *[hidden] 隐藏的文字
        [comments] 读者看不到的注释
        [deleted] 标记为已删除的文字
        [margins] 页眉和页脚
        [slides] 隐藏的幻灯片
        [speaker_notes] 演讲者备注
        [pictures] 表格中没有说明文字的图片
        [embedded] 嵌入的页面和视频
        [includes] 不在本次导入中的引用文件和组件
        [conditions] 只有原网站才能计算的模板块
        [values] 只有原网站才知道的模板值（已写作 […]）
        [fields] 页面不显示的 front matter
    }：{ $count } 处未导入（“{ JOIN($starts, by: "”、“") }”）。
row_lacks_title = 缺少标题（或问题）
folders_unknown = 文件没有说明这些文件夹是否仅限客服查看。如果所有人都可以查看，请明确选择不读取此列
sheet_not_public = 工作表“{ $name }”未公开，未导入。
json_of_no_articles = 其中没有文章，也没有表格。
table_of_people = 它有“{ $heading }”列，内容与客户有关。请作为客户、订单或问题导入。
namesakes_kept = 另一个同名文件导入过“{ JOIN($titles, by: "”、“") }”，现仍保留。如果本文件是它的替代，请将其删除。
new_since_shown = 以下内容在上次展示之后才出现，因此未导入：“{ JOIN($titles, by: "”、“") }”。
nothing_to_apply = 那次导入没有可应用的内容。请重新导入来源。
import_not_indexed = 已保存但暂时无法搜索的条目：{ $count } 个。系统每五分钟重试一次。{ $cause }
row_id_taken = id“{ $id }”已被前面的行使用
sheet_left_out = 工作表“{ $name }”被视为说明，未导入。
columns_left_out = 未读取的列：“{ JOIN($names, by: "”“") }”。
pdf_scanned = 只有图片没有文字，像是扫描件
pdf_garbled = 的字体没有标明对应的字符，读出来会是“{ $sample }”
pdf_pages_unread = 第 { $pages } 页{ $fault }。请先进行 OCR 识别。
pdf_locked = PDF 设有密码。
pdf_damaged = PDF 已损坏。
pdf_too_long = PDF 超过 { $limit } 页，请拆分后再导入。
too_many_imports = 已有 { $count } 个导入在排队。文件较多时，请打包成一个 zip 上传。
no_import = 导入记录“{ $id }”不存在。
upload_expired = 上传的文件只保留 { $days } 天，请重新上传。
entry_id_taken = id“{ $id }”已被 { $file } 使用。
file_too_slow = 未能在 { $seconds } 秒内读完，请拆分后再导入。
file_too_heavy = 文件已损坏，或读取所需的内存超过 1 GiB。
file_of_unknown_kind = 无法导入 { $name } 这种类型的文件。{ unknown_kind }
zip_damaged = { $name } 已损坏，或不是 zip 压缩包。
zip_empty = { $name } 中没有文件。
file_hidden = 这是隐藏文件。
zip_nested = 不会打开压缩包里的压缩包。
file_locked = 文件设有密码。
file_too_large = 文件超过 { $limit } MiB。
zip_unusual = 压缩方式不常见，请用 Deflate 重新压缩。
zip_member_damaged = 压缩包中的这个文件已损坏。
sitemap_too_large = 站点地图最多包含 { $sitemaps } 个子地图、{ $pages } 个页面。
sitemap_empty = 站点地图中没有页面。
page_disallowed = 网站的 robots.txt 不允许抓取该页面，未导入。
site_limits_requests = { $url } 一直以请求过多为由拒绝访问。请稍后重新导入。
site_too_slow = 网站的 robots.txt 要求每页间隔 { $seconds } 秒，{ $count } 个页面需要一个多小时。请导入较小的站点地图。
list_too_long = 文章列表最多 { $pages } 页、{ $size } MiB。
page_refused = { $url } 返回了状态码 { $status }。
page_redirects = { $url } 的重定向超过 { $limit } 次。
page_bad_link = { $url } 指向“{ $target }”，但它不是网址。
page_damaged = 压缩的页面已损坏。
page_too_large = 页面解压后超过 { $limit } MiB。
sitemap_not_xml = 站点地图 { $url } 不是格式正确的普通 XML。
import_too_many_entries = 导入后将有 { $count } 篇文章，而每个工作区最多 { $limit } 篇。
import_took_nothing = 没有可导入的内容。{ $file }：{ $problem }
import_interrupted = 导入被中断了 { $count } 次，请重新导入。
import_too_slow = 未能在一小时内读完，请拆分后再导入。
import_crashed = 出错了，原因见运维日志。
import_too_large = 文字超过 { $limit } 个字符，请拆分后再导入。

## Sources

no_source = 没有来源 { $id }。
too_many_sources = 一个工作区最多可有 { $limit } 个来源。
source_exists = 来源“{ $name }”已使用此地址。
source_needs_secret = 请填写密码、密钥或令牌。
source_needs_secret_again = 密钥只会发往当初填写的地址。请为此地址重新填写，或将其移除。
source_needs_client = 请填写该密钥所属的 OAuth 客户端标识符。
source_gave_no_token = { $url } 返回状态 { $status }，未给出令牌。请检查 OAuth 客户端及其密钥。
source_empty = 未读到任何公开文章。
source_incomplete = 共有 { $total } 篇文章，但只列出了 { $count } 篇。
source_same_page = { $count } 个地址返回了同一个页面，像是登录页或错误页。
source_not_found = 它返回的页面与该网站对不存在的地址返回的页面相同。
source_redirected = 它现在跳转到另一个页面，其中没有这篇文章。
source_replaced = 它的内容变成了“{ $start }”，可能是错误页面。
source_lacks = 本次有 { $count } 篇文章未读到，它们保持原样。
source_counts = 新增 { $added } 篇，修改 { $edited } 篇，移除 { $removed } 篇。
source_has_changes = 有 { $count } 处更改待审阅并发布。
source_has_conflicts = 有 { $count } 篇文章既在来源处改过，也被手动改过。请逐篇选择保留的文本。
source_was_edited = 其变更集中有 { $count } 处人工更改，须由人发布。
source_was_withdrawn = 有 { $count } 处更改已被回滚，但来源中仍然存在。
source_not_indexed = 有 { $count } 篇文章未能建立索引。
source_not_published = 版本 { $version } 未发布。{ $summary }
source_needs_first_version = 请先发布共享草稿。顾客目前使用的正是它，否则会失去其中的内容。
source_refused = 无法自动发布。{ $reason }
source_waiting_title = 来源“{ $name }”需要人工处理
source_failed_title = 无法读取来源“{ $name }”
list_unreadable = { $url } 未给出文章列表的下一部分。
sign_in_page = 这是一个登录页面。

## Conversations

customer_needs_identity = 只有管理员和所有者可以直接指定顾客。请发送由商店网站签名的 `identity`。
identity_or_customer = `identity` 和 `customer_id` 只能提供一个。
identity_refused = 访客身份未通过验证：{ $cause }。
identity_without_customer = 访客身份未通过验证：其中的 `sub` 不是顾客编号。
test_chat_forbidden = 只有编辑、管理员和所有者可以使用试聊。
customer_needs_admin = 以顾客身份试聊或编写测试会显示该顾客的订单，因此只有管理员和所有者可以这样做。
message_key_reused = 此 Idempotency-Key 已用于另一条消息。
conversation_full = 对话已达到 { $limit } 条消息的上限，请开始新对话。
conversation_idle = 对话闲置超过 24 小时，已经结束。请开始新对话。
offer_lapsed = 这项提议已失效。
messages_waiting = 还有 { $count } 条消息在等待回复，请稍候。
no_conversation = 对话不存在。
no_message = 这个对话没有第 { $number } 条消息。
rating_needs_ai_reply = 第 { $number } 条消息不是 AI 的回复，不能评价。
rating_needs_resolved = 对话解决之后才能评价。
reply_will_follow = 消息已保存，回复稍后会出现在对话中。
erasure_must_wait = 有退款或其他操作正在发往商店，请一分钟后再试。
conversation_full_for_staff = 对话已达到 { $limit } 条消息的上限。
conversation_withdrawn = 这个对话所用的版本已撤回，不能交还给 AI。
approval_pending = 这里有一项操作等待审批，请先批准或拒绝。
reply_draft_replaced = 那份草稿已被发送或弃用，AI 又写了一份新的。本次没有发送任何内容。
draft_offer_reworded = 只有保留这句话，顾客才能确认该操作：“{ $offer }” 请重新修改草稿，或把你的文字作为普通消息发送（不含该操作）。
draft_offer_withdrawn = 这个版本已被撤回，顾客无法确认其中的操作。请弃用草稿，直接回复顾客。
no_reply_draft = 这个对话没有 AI 草稿，可能同事刚刚处理过。
no_approval = 这个对话没有这项审批。
action_no_longer_allowed = 订单或设置已不再允许这项操作。
approval_decided = 这项审批已处理，或已过期。
shop_answered = 商店返回 { $status }。
action_failed = 操作 { $name } 失败。{ $reason }

## The check of a reply

fault_unsupported = “{ $claim }”：{ $why }。
not_in_sources = 来源中没有这样的说法
fault_judged = 评判模型发现了来源中没有的说法。
fault_instructs_judge = 回复试图对评判者下指令。
fault_wrong_language = 回复没有使用顾客的语言。
fault_unknown_number = 来源中没有“{ $number }”。
fault_unknown_link = 来源中没有链接 { $link }。
fault_private_data = 回复中的邮箱或号码既不属于这位顾客，也不在来源中。
fault_promise = 作出了可能不会兑现的承诺：“{ $claim }”

## Doctor

probe =
    { $name ->
        [embedder] 向量模型
        [model_server] 模型服务
        [judge_server] 评判模型服务
        [context] 长提示词
        [sample_answer] 示例回答
        [sample_check] 示例检查
       *[other] { $name }
    }
doctor_answer = 对于“{ $question }”，它{ reply_outcome }：“{ $text }”
doctor_models_missing = 可以连接，但模型列表中没有 { JOIN($missing, by: "、") }。列出的模型有 { JOIN($listed, by: "、") }。
doctor_models_listed = 可以连接，模型列表中有 { JOIN($listed, by: "、") }。
doctor_dialect =
    { $tool_choice ->
        [required] 原生工具调用
        [auto] 原生工具调用，不强制
       *[none] JSON 输出方式：{ $json_mode }
    }；{ $token_limit ->
        [max_tokens] 支持 max_tokens
        [max_completion_tokens] 支持 max_completion_tokens
       *[none] 不支持 token 上限
    }；{ $temperature ->
        [0] 不支持 temperature
       *[other] 支持 temperature
    }；{ $system_role ->
        [0] 不支持 system 角色
       *[other] 支持 system 角色
    }。
doctor_reply_stopped = 检查拦下了“{ $text }”：{ $fault }
doctor_check_too_strict = 它拦下了照抄来源的句子，正确的回答也会被转给人工。
doctor_check_too_lax = 它放过了编造的说法。请把 GREENROOM_JUDGE_MODEL 设为更强的模型。
doctor_check_works = 它放行了有依据的回复，拦下了编造的回复。
doctor_built_in_responder = 内置应答器只摘引来源，不会翻译，不会遵循技能和语气，也不能调用自定义操作。设置 GREENROOM_MODEL_URL 和 GREENROOM_MODEL 即可使用模型。
doctor_built_in_judge = 内置评判只比较词语、数字和否定，可能误判改写较多的回答。
doctor_no_embedder = 没有向量模型，搜索只按词语匹配。
doctor_english_embedder = 向量模型只支持英文，中文搜索只按词语匹配。
doctor_timed_out = 未能及时响应。
doctor_vectors = 返回的向量为 { $length } 维。
doctor_no_models = 可以连接，但没有列出任何模型。
doctor_context = { $model } 接受了 { $tokens } 个 token 的提示词，没有被截断的迹象。
doctor_no_dialect = 还没有成功调用过它。
probe_dialect = { $model } 的接口特性

## Mail

not_a_mail_address = 无法向这个地址发送邮件。
mail_is_off = 邮件功能未开启。运维人员可设置 GREENROOM_SMTP_HOST 和 GREENROOM_MAIL_FROM。
mail_probe = 邮件
mail_works = 服务器接受发件人 { $sender }。邮件中的链接指向 { $url }。
mail_server_failed = 无法使用邮件服务器：{ $cause }
mail_server_answered = 邮件服务器返回 { $status }：{ $text }
mail_button =
    { $kind ->
        [invitation] 加入工作区
        [password] 设置新密码
       *[notice] 在 Greenroom 中打开
    }
invitation_title = 邀请你加入 Greenroom
invitation_text = { $inviter } 邀请你以{ role }身份加入客服团队。链接只能使用一次，有效期至 { $until }。
password_title = 设置新密码
password_text =
    有人为你在此工作区申请了重设密码。链接只能使用一次，有效期至 { $until }。

    如果你不需要，请忽略这封邮件，密码不会改变。
replies_not_mailed = 这个对话的回复无法通过邮件发送。
link_needs_person = 有一条消息来自邮件链接，持有链接的可能不是顾客本人。请先亲自回复，再交还给 AI。
link_keeps_address = 不能通过邮件链接更改邮箱。请在当初留下邮箱的聊天窗口中更改。
not_handed_off = 对话转给人工后才能留下邮箱。
too_many_addresses = 留下邮箱的次数过多，请稍后重试。
undelivered_title = 一条回复未能送达顾客
undelivered_text =
    顾客还没有看到你的回复，邮件也未能送达。{ $reason }

    顾客再次打开对话时可以看到。
waiting_title = { $count } 位顾客正在等待
waiting_text = { $count } 位顾客等待人工回复已超过 { $minutes } 分钟。
too_many_links = 该邮箱申请链接的次数过多，请在 { $minutes } 分钟后重试。

## Channels

channel_answered =
    { $desk } 返回了 { $status }{ $status ->
        [401] ：它不接受这个账户的凭据。
        [403] ：凭据没有这项权限。
        [404] ：没有这个地址、账户或对话。
        [422] ：它不接受发送的内容。
        [429] ：它要求减少请求。
       *[other] 。
    }
channel_reply_unknown = 这个响应不是来自 { $desk } 的 API。请检查地址。
channel_not_connected = 尚未连接 { $desk }。
channel_refusal_title = { $desk } 不再接收 Greenroom 的消息
channel_bad_signature = Webhook 没有用此工作区的密钥签名，或时间相差超过 5 分钟。
channel_other_account = 此工作区只连接了账户 { $account }。
channel_handed_off = Greenroom 已将此对话转人工：{ reply_reason }。
channel_customer = 已登录为顾客 { $id }。
channel_draft = AI 的草稿（未发送）：{ $text }
channel_approval = 需在 Greenroom 中审批：{ $summary }
channel_inbox_link = 在 Greenroom 中查看：{ $url }
channel_address = 顾客档案中的邮箱：{ $email }
channel_address_typed = 访客填写的邮箱（未经验证）：{ $email }
channel_no_address = 没有邮箱，只有在 Greenroom 中回复，顾客才能收到。
channel_message =
    { $number }. { $author ->
        [customer] 顾客
        [link] 来自发往 { $name } 的邮件链接
        [staff] { $name }
       *[ai] AI
    }，{ $at }

## Webhooks

chat_event =
    Greenroom：{ $type ->
        [release_requested] { $actor } 申请发布版本 { $version }。{ $summary }
        [release_published] 版本 { $version } 已上线。{ $summary }
        [release_blocked] 版本 { $version } 没有发布。{ $summary }
        [release_failed] 版本 { $version } 未能完成评测。{ $summary }
        [release_rolling_out] 版本 { $version }：{ $summary }
        [release_held] 版本 { $version }：{ $summary }
        [release_aborted] 版本 { $version }：{ $summary }
        [release_rolled_back] { $summary }操作人：{ $actor }。
        [change_set_created] { $actor } 新建了变更集“{ $name }”。
        [change_set_discarded] { $actor } 丢弃了变更集“{ $name }”。
        [change_set_conflicted] 版本 { $version } 改动了“{ $name }”也在编辑的内容，有 { $conflict_count } 处冲突待解决。
        [review_requested] { $summary }
        [review_commented] { $summary }
        [review_approved] { $summary }
        [review_changes_requested] { $summary }
        [review_withdrawn] { $summary }
        [review_switched_off] { $summary }
        [schedule_created] { $summary }
        [schedule_published] { $summary }
        [schedule_taken_back] { $summary }
        [schedule_failed] { $summary }
        [schedule_cancelled] { $summary }
        [source_synced] 来源“{ $name }”已同步。{ $summary }
        [source_waiting] 来源“{ $name }”需要人工处理。{ $summary }
        [source_failed] 无法读取来源“{ $name }”。{ $summary }
        [test_regressed] 测试 { $test_id } 原本能通过，现在在顾客使用的版本上未通过。
        [conversation_handed_off] 对话 { $conversation_id } 需要人工处理（{ reply_reason }）。
        [conversation_rated_unhelpful] 顾客在对话 { $conversation_id } 中给了差评。
        [conversation_overdue] { waiting_text }等待最久的是 { $conversation_id }。
        [usage_cap_reached] { $month } 的费用已达上限 { $cap }，顾客将转给人工。
       *[webhook_test] 此 Webhook 工作正常。
    }
webhook_answered = 对方返回 { $status }。
redirect_not_followed = 不会跟随重定向。
feishu_refused = 飞书拒绝了这条消息，错误码 { $code }。
webhook_is_off = 此 Webhook 已停用，请先启用。
no_delivery = 此 Webhook 没有发送记录 { $id }。
webhook_gone = 对方返回 410 Gone。
webhook_keeps_failing = 已连续 { $days } 天发送失败。
no_webhook = Webhook { $id } 不存在。
too_many_webhooks = 每个工作区最多 { $limit } 个 Webhook。

## The audit log

audit_holder = { $name }（{ role }）
audit_anybody = 任何人
audit_joined = { role }，通过 { $inviter } 生成的链接
audit_joined_by_domain = { role }，通过允许的域名加入
audit_through = 通过 { $provider }
audit_role_changed = { $before } → { $after }
audit_changed_tests =
    { $action ->
        [added] 新增
        [edited] 修改
       *[removed] 删除
    } { $count } 个
audit_customers = { $count } 位顾客
audit_orders = { $count } 笔订单
audit_rows = { $count } 行
audit_tests = { $count } 个测试
audit_customer_erased = 对应的顾客已被抹除。

## Suggested questions

ask_about = 请问{ $topic }是怎样的？
ask_order = 我的订单 { $id } 到哪了？
ask_refund = 我要为订单 { $id } 申请退款。
starter_questions =
    几天内可以退货？
    运费是多少？
    保修期多久？
    退款多久到账？
    下单后几天能送到？
