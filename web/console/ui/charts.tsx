import "./charts.css";

import { Group, Text, Tooltip } from "@mantine/core";

import { formatNumber } from "@/language/formats";

import type { StatusLabel } from "./Pill";

interface Column {
  name: string;
  /** Under the column. Leave it out where there is no room. */
  tick?: string;
  /** Over the column. */
  figure?: string;
  /** One for each series. */
  values: number[];
}

export const sumOf = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** With `shares`, every column is full. */
export function StackedColumns({
  series,
  columns,
  height,
  shares,
}: {
  series: StatusLabel[];
  columns: Column[];
  height: number;
  shares?: boolean;
}) {
  const most = Math.max(1, ...columns.map(({ values }) => sumOf(values)));
  return (
    <>
      <div className="chart" style={{ height }} data-scale={shares ? undefined : formatNumber(most)}>
        {columns.map(({ name, tick, figure, values }) => {
          const description = [
            name,
            ...series.flatMap(([, label], at) => (values[at] ? `${label} ${formatNumber(values[at])}` : [])),
          ].join(" · ");
          return (
            <Tooltip key={name} label={description}>
              <div className="column" role="img" aria-label={description} data-tick={tick} data-figure={figure}>
                {series.map(([tone], at) => (
                  <i
                    key={at}
                    data-tone={tone}
                    style={{ height: `${(100 * (values[at] ?? 0)) / (shares ? sumOf(values) : most)}%` }}
                  />
                ))}
              </div>
            </Tooltip>
          );
        })}
      </div>
      <Legend series={series} />
    </>
  );
}

export function Legend({ series }: { series: StatusLabel[] }) {
  return (
    <Group gap="2px 14px">
      {series.map(([tone, label]) => (
        <span key={label} className="legend" data-tone={tone}>
          {label}
        </span>
      ))}
    </Group>
  );
}

/** One bar in parts, beside figures that say the same. */
export function Bar({ series, values, of = sumOf(values) }: { series: StatusLabel[]; values: number[]; of?: number }) {
  return (
    <div className="bar" aria-hidden>
      {series.map(([tone], at) => (
        <i key={at} data-tone={tone} style={{ width: `${(100 * (values[at] ?? 0)) / (of || 1)}%` }} />
      ))}
    </div>
  );
}

export function Figures({ of }: { of: Record<string, string | undefined> }) {
  return (
    <div className="figures">
      {Object.entries(of).map(([name, value]) => (
        <div key={name} className="card card-body">
          <div className="eyebrow">{name}</div>
          <Text fz={22} fw={600}>
            {value ?? "–"}
          </Text>
        </div>
      ))}
    </div>
  );
}
