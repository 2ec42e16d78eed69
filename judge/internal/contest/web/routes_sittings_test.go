package web_test

// In the phase "over", the thaw comes between what reads and what acts. A virtual run is given up as soon as it begins.
func init() {
	const (
		notByPage = "out out 409 409 403"
		asked     = "out out 200 200 403"
		notByAPI  = "401 401 409 409 403"
		begun     = "401 401 200 200 403"
		noRun     = "out out 409 409 409"
		noWindow  = "out out 403 403 404"
	)
	addRoutes([]routeRow{
		{pattern: "GET /start", running: notByPage, window: "out out 303 200 403"},
		{pattern: "POST /start", running: notByPage, window: "out out 303 200 403"},
		{pattern: "POST /api/v1/start", running: notByAPI, window: begun},
		{pattern: "GET /virtual", running: notByPage, practice: asked},
		{pattern: "POST /virtual", running: notByPage, over: asked, practice: asked},
		{pattern: "GET /api/v1/virtual", running: "401 401 404 404 404", practice: "401 401 200 200 404"},
		{pattern: "GET /virtual/give-up", running: noRun},
		{pattern: "POST /virtual/give-up", running: noRun},
		{pattern: "POST /api/v1/virtual", running: notByAPI, over: begun, practice: begun},
		{
			pattern: "DELETE /api/v1/virtual", running: "401 401 409 409 409", over: "401 401 200 200 409",
			practice: "401 401 200 200 409",
		},
		{pattern: "GET /jury/starts", running: noWindow, window: "out out 403 403 200"},
		{pattern: "GET /jury/starts/{id}/extra-time", running: noWindow},
		{pattern: "POST /jury/starts/{id}/extra-time", running: noWindow},
		{pattern: "GET /jury/starts/{id}/take-back", running: noWindow},
		{pattern: "POST /jury/starts/{id}/take-back", running: noWindow},
		{pattern: "GET /jury/starts/{id}/restore", running: noWindow},
		{pattern: "POST /jury/starts/{id}/restore", running: noWindow},
	})
}
